// dejavu as a plugin package for OpenCode 1 and 2. It is loaded in place, so the rest of the clone
// is within reach.
import { spawn } from "node:child_process"
import { readdirSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import bridge from "../src/dejavu/opencode/bridge.js"

const shared = join(import.meta.dirname, "../../../installers/plugin")
const skills = join(shared, "skills")
const environment = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "dejavu/venv")
const hook = [join(environment, "bin/python"), "-I", "-S", join(environment, "share/dejavu/hook.py")]
const dejavuArgv = [...hook, "opencode", "--stdio"]

function prepareEnvironment() {
  spawn("sh", [join(shared, "prepare.sh")], { stdio: "ignore" }).on("error", () => {}).unref()
}

/** A skill as version 2 takes it from a plugin: the file's text, and not its folder. */
function readSkill(name) {
  const path = join(skills, name, "SKILL.md")
  const [, description, content] = readFileSync(path, "utf8").match(/^description: (.*?)\r?$.*?^---\s*(.*)/ms)
  return { id: name, name, description, path, content }
}

export const DejavuPlugin = async (context) => {
  prepareEnvironment()
  const hooks = await bridge.server({ ...context, dejavuArgv })
  return {
    ...hooks,
    config: async (config) => {
      config.skills = { ...config.skills, paths: [...(config.skills?.paths ?? []), skills] }
      await hooks.config(config)
    },
  }
}

async function setup(context) {
  const stop = await bridge.setup({ ...context, dejavuArgv })
  if (!stop) return
  prepareEnvironment()
  const ours = readdirSync(skills).map(readSkill)
  await context.skill.transform((editor) => ours.forEach((skill) => editor.add(skill)))
  return stop
}

// Version 2 lists a second plugin with the same id as failed, so this one's is not the bridge's.
export default { id: "dejavu.package", server: DejavuPlugin, setup }

// dejavu as an OpenCode plugin package. OpenCode loads it in place, so the rest of the clone is within reach.
import { spawn } from "node:child_process"
import { homedir } from "node:os"
import { join } from "node:path"
import { Dejavu } from "../src/dejavu/opencode/bridge.js"

const shared = join(import.meta.dirname, "../../../installers/plugin")
const environment = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "dejavu/venv")
const hook = [join(environment, "bin/python"), "-I", "-S", join(environment, "share/dejavu/hook.py")]

export const DejavuPlugin = async (context) => {
  spawn("sh", [join(shared, "prepare.sh")], { stdio: "ignore" }).on("error", () => {}).unref()
  return {
    ...(await Dejavu({ ...context, dejavuArgv: [...hook, "opencode", "--stdio"] })),
    config: async (config) => {
      config.skills = { ...config.skills, paths: [...(config.skills?.paths ?? []), join(shared, "skills")] }
    },
  }
}

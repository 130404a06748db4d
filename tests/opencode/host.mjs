// Stands in for OpenCode: node host.mjs MAJOR DIRECTORY PLUGIN...
// For each line {hook, input, output} it calls that hook of every plugin, and prints {output, error}.
// Version 2's hooks have one argument, which is given and returned as `output`.
import { EventEmitter, on } from "node:events"
import { readFileSync } from "node:fs"
import { createInterface } from "node:readline"
import { setImmediate } from "node:timers/promises"

const [major, directory, ...files] = process.argv.slice(2)
const parents = new Map()
const synthetic = []
const toasts = []

async function version1(exported) {
  // It calls `setup` too, with a context that has next to nothing.
  await exported.default?.setup({})
  const client = { tui: { showToast: async ({ body }) => toasts.push(body.message) } }
  const hooks = await (exported.default?.server ?? exported.Dejavu)({ directory, client })
  await hooks.config?.({ mcp: { "my.tracker": {} } })
  // Not a hook: it shows what the person has been shown.
  hooks.toasts = (_input, messages) => messages.push(...toasts.splice(0))
  return { ...hooks, event: (input) => void hooks.event(input) }
}

async function version2(exported) {
  const hooks = {}
  const events = new EventEmitter()
  const hook = async (name, action) => (hooks[name] = (_input, event) => action(event))
  async function* subscribe({ types, signal }) {
    for await (const [event] of on(events, "event", { signal })) if (types.includes(event.type)) yield event
  }
  hooks.dispose = await exported.default.setup({
    location: { directory },
    tool: { hook },
    session: {
      hook,
      get: async ({ sessionID }) => ({ parentID: parents.get(sessionID) }),
      synthetic: async (message) => synthetic.push(message),
    },
    mcp: { list: async () => ({ data: [{ name: "my.tracker" }] }) },
    event: { subscribe },
  })
  hooks.event = async (_input, event) => {
    if (event.type === "session.created") parents.set(event.data.sessionID, event.data.parentID)
    events.emit("event", event)
    await setImmediate()
  }
  // Not a hook: it shows which messages the plugin has added.
  hooks.synthetic = (_input, messages) => messages.push(...synthetic.splice(0))
  return hooks
}

const plugins = []
for (const file of files) {
  // Node takes a .js file for a module only beside a package.json that says so.
  const exported = await import(`data:text/javascript;base64,${readFileSync(file, "base64")}`)
  plugins.push(await (major === "1" ? version1 : version2)(exported))
}

for await (const line of createInterface({ input: process.stdin })) {
  const { hook, input, output } = JSON.parse(line)
  let error = null
  try {
    for (const plugin of plugins) await plugin[hook]?.(input, output)
  } catch (thrown) {
    error = thrown.message
  }
  console.log(JSON.stringify({ output: output ?? null, error }))
}

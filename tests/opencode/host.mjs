// Stands in for OpenCode: node host.mjs DIRECTORY PLUGIN...
// For each line {hook, input, output} it calls that hook of every plugin, and prints {output, error}.
import { readFileSync } from "node:fs"
import { createInterface } from "node:readline"

const [directory, ...files] = process.argv.slice(2)
const plugins = []
for (const file of files) {
  // Node takes a .js file for a module only beside a package.json that says so.
  const exported = await import(`data:text/javascript;base64,${readFileSync(file, "base64")}`)
  plugins.push(await exported.default.server({ directory }))
}

for await (const line of createInterface({ input: process.stdin })) {
  const { hook, input, output } = JSON.parse(line)
  let error = null
  try {
    for (const plugin of plugins) {
      const done = plugin[hook]?.(input, output)
      if (hook !== "event") await done
    }
  } catch (thrown) {
    error = thrown.message
  }
  console.log(JSON.stringify({ output: output ?? null, error }))
}

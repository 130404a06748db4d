// dejavu for OpenCode. It forwards hooks to one Python child and puts the answers where the model reads them.
// OpenCode denies a call on any exception and never times a hook out, so each hook is guarded and has a deadline.
import { spawn } from "node:child_process"
import { createInterface } from "node:readline"

const ARGV = ["DEJAVU_HOOK_ARGV"];
const DEADLINE_MS = 4000
const REST_MS = 30000
const MOST_KEPT = 1000

function connect(directory, argv) {
  const waiting = new Map()
  let child, restUntil = 0, lastId = 0

  function drop(gone, rest) {
    if (child !== gone) return
    child = undefined
    restUntil = Date.now() + rest
    gone.kill("SIGKILL")
    for (const settle of waiting.values()) settle()
  }

  function start() {
    const started = spawn(argv[0], argv.slice(1), { stdio: ["pipe", "pipe", "ignore"], windowsHide: true })
    let answered = false
    // A child that has worked is replaced at the next call. One that never did is not tried again for a while.
    const lost = () => drop(started, answered ? 0 : REST_MS)
    started.on("error", lost).on("close", lost).stdin.on("error", lost)
    createInterface({ input: started.stdout }).on("line", guarded((line) => {
      const { id, answer } = JSON.parse(line)
      answered = true
      waiting.get(id)?.(answer)
    }))
    for (const handle of [started, started.stdin, started.stdout]) handle.unref?.()
    return started
  }

  const ask = guarded((hook, input, output) => {
    if (Date.now() < restUntil) return
    const id = ++lastId
    const line = JSON.stringify({ id, payload: { hook, input, output, directory } })
    const asked = (child ??= start())
    return new Promise((resolve) => {
      const timer = setTimeout(drop, DEADLINE_MS, asked, REST_MS)
      waiting.set(id, (answer) => {
        clearTimeout(timer)
        waiting.delete(id)
        resolve(answer)
      })
      asked.stdin.write(line + "\n")
    })
  })

  async function close() {
    // Answers come in order, so this one says that every earlier event has been taken in.
    if (waiting.size) await ask("dispose", {})
    child?.stdin.end()
  }

  return { ask, close }
}

function guarded(action) {
  return async (...args) => {
    try {
      return await action(...args)
    } catch {}
  }
}

function keep(map, key, value) {
  map.set(key, value)
  if (map.size > MOST_KEPT) map.delete(map.keys().next().value)
}

export const Dejavu = async ({ directory, dejavuArgv = ARGV }) => {
  const { ask, close } = connect(directory, dejavuArgv)
  // OpenCode stores neither a system message nor a change to an error, so these are added to every request.
  const digests = new Map()
  const errorAnswers = new Map()

  return {
    "tool.execute.before": async (input, output) => {
      const answer = await ask("tool.execute.before", input, output)
      if (answer?.deny) throw new Error(answer.deny)
    },
    "tool.execute.after": guarded(async (input, output) => {
      const answer = await ask("tool.execute.after", input, { output: output.output, metadata: output.metadata })
      if (answer?.note) output.output += `\n\n${answer.note}`
    }),
    "chat.message": guarded(async (input, { parts }) => {
      const answer = await ask("chat.message", input, { parts: parts.filter((part) => part.type === "text") })
      const { id, sessionID, messageID } = parts.at(-1)
      if (answer?.note) parts.push({ id: id + "d", sessionID, messageID, type: "text", text: answer.note, synthetic: true })
    }),
    "experimental.chat.system.transform": guarded(async ({ sessionID }, { system }) => {
      if (!digests.has(sessionID)) keep(digests, sessionID, ask("experimental.chat.system.transform", { sessionID }))
      const digest = (await digests.get(sessionID))?.note
      if (digest && !system.includes(digest)) system.push(digest)
    }),
    "experimental.chat.messages.transform": guarded(async (_input, { messages }) => {
      for (const part of messages.flatMap((message) => message.parts)) {
        const note = (await errorAnswers.get(part.id))?.note
        if (note && !part.state.error.includes(note)) part.state.error += `\n\n${note}`
      }
    }),
    event: guarded(async ({ event }) => {
      const { part, sessionID } = event.properties
      if (event.type === "session.compacted") keep(digests, sessionID, ask("event", { event }))
      if (event.type === "session.created" || event.type === "session.deleted") await ask("event", { event })
      if (part?.state?.status === "error") {
        if (!errorAnswers.has(part.id)) keep(errorAnswers, part.id, ask("event", { event }))
        await errorAnswers.get(part.id)
      }
    }),
    dispose: guarded(close),
  }
}

// dejavu for OpenCode 1 and 2. It forwards hooks to one Python child, under the names that version 1
// gives them, and puts the answers where the model reads them. OpenCode fails a call on any exception
// and never times a hook out, so each hook is guarded and each question has a deadline.
import { spawn } from "node:child_process"
import { createInterface } from "node:readline"

const ARGV = ["DEJAVU_HOOK_ARGV"];
const DEADLINE_MS = 4000
const REST_MS = 30000
// Version 2's server runs for days, with a copy of this plugin for each folder that was opened.
const IDLE_MS = 600000
const MOST_KEPT = 1000
const SHELLS = ["bash", "shell"]

/**
 * The Python child, which starts at the first question. `major` is OpenCode's major version.
 * `show` gets each line that is for the person only.
 * `ask` gives null when dejavu has nothing to say, and undefined when it gave no answer.
 */
function connect(directory, argv, major, show) {
  const waiting = new Map()
  let child, lifeTimer
  let hasAnswered = false, restUntil = 0, lastId = 0

  function rest(milliseconds) {
    restUntil = Date.now() + milliseconds
    for (const settle of waiting.values()) settle()
  }

  function drop(gone, restMs) {
    if (child !== gone) return
    child = undefined
    gone.kill("SIGKILL")
    rest(restMs)
  }

  function dropAfter(milliseconds) {
    clearTimeout(lifeTimer)
    lifeTimer = setTimeout(drop, milliseconds, child, 0)
    lifeTimer.unref?.()
  }

  function onDeadline() {
    if (hasAnswered) return drop(child, REST_MS)
    // A busy machine starts Python slowly. No call waits for it again, and its first answer ends the rest.
    rest(REST_MS)
    dropAfter(REST_MS)
  }

  function start() {
    const options = { stdio: ["pipe", "pipe", "ignore"], windowsHide: true }
    const started = spawn(argv[0], argv.slice(1), options)
    hasAnswered = false
    // A child that has worked is replaced at the next call. One that never did is not, for a while.
    const lost = () => drop(started, hasAnswered ? 0 : REST_MS)
    started.on("error", lost).on("close", lost).stdin.on("error", lost)
    createInterface({ input: started.stdout }).on("line", guarded((line) => {
      const { id, answer } = JSON.parse(line)
      if (child !== started) return
      hasAnswered = true
      restUntil = 0
      dropAfter(IDLE_MS)
      waiting.get(id)?.(answer)
      if (answer?.aside) show?.(answer.aside)
    }))
    for (const handle of [started, started.stdin, started.stdout]) handle.unref?.()
    return started
  }

  const ask = guarded((hook, input, output) => {
    if (Date.now() < restUntil) return
    const id = ++lastId
    const line = JSON.stringify({ id, payload: { hook, input, output, directory, major } })
    child ??= start()
    clearTimeout(lifeTimer)
    return new Promise((resolve) => {
      const timer = setTimeout(onDeadline, DEADLINE_MS)
      waiting.set(id, (answer) => {
        clearTimeout(timer)
        waiting.delete(id)
        resolve(answer)
      })
      child.stdin.write(line + "\n")
    })
  })

  async function close() {
    // Answers come in order, so this one says that every earlier event has been taken in.
    if (waiting.size) await ask("dispose", {})
    clearTimeout(lifeTimer)
    if (hasAnswered) child?.stdin.end()
    else child?.kill("SIGKILL")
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

/** The value under `key`, which `make` gives the first time. */
function once(map, key, make) {
  if (!map.has(key)) keep(map, key, make())
  return map.get(key)
}

/** Some providers number their calls afresh in each session. */
function callKey(sessionID, id) {
  return `${sessionID} ${id}`
}

function textPart(text) {
  return { type: "text", text }
}

/** Only a shell's output is evidence. That of other tools is a file or a page, and is not sent. */
function evidence(tool, output, metadata) {
  return SHELLS.includes(tool) ? { output, metadata } : {}
}

/** Version 1's hooks. Its early releases look for a named export, and not for the default one. */
export const Dejavu = async ({ directory, client, dejavuArgv = ARGV }) => {
  const toast = guarded((message) => client.tui.showToast({ body: { message, variant: "info" } }))
  const { ask, close } = connect(directory, dejavuArgv, 1, toast)
  // OpenCode stores neither a system message nor a change to an error, so each request gets them.
  const digests = new Map()
  const errorAnswers = new Map()
  const rewrites = new Map()
  let config
  const withServers = (input) => ({ ...input, mcpServers: Object.keys(config?.mcp ?? {}) })

  return {
    config: async (loaded) => {
      config = loaded
    },
    "tool.execute.before": async (input, output) => {
      const key = callKey(input?.sessionID, input?.callID)
      rewrites.delete(key)
      const answer = await ask("tool.execute.before", input, output)
      if (answer?.deny) throw new Error(answer.deny)
      if (!answer?.rewrite) return
      // The tool already holds this object, so it has to be changed in place.
      output.args.command = answer.rewrite
      keep(rewrites, key, answer.rewrite)
    },
    "tool.execute.after": guarded(async (input, output) => {
      const result = evidence(input.tool, output.output, output.metadata)
      const note = (await ask("tool.execute.after", withServers(input), result))?.note
      if (!note) return
      // An MCP tool's result is still as its server gave it.
      if (Array.isArray(output.content)) output.content.push(textPart(note))
      else output.output += `\n\n${note}`
    }),
    "chat.message": guarded(async (input, { parts }) => {
      const texts = parts.filter((part) => part.type === "text")
      const note = (await ask("chat.message", input, { parts: texts }))?.note
      const { id, sessionID, messageID } = parts.at(-1)
      if (note) parts.push({ id: id + "d", sessionID, messageID, ...textPart(note), synthetic: true })
    }),
    "experimental.chat.system.transform": guarded(async ({ sessionID }, { system }) => {
      const digest = await digestOf(sessionID, digests, ask)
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
      // The part of a call that was refused still has the command that the model wrote.
      const rewrite = rewrites.get(callKey(part?.sessionID, part?.callID))
      const forward = () => ask("event", withServers({ event, rewrite }))
      if (event.type === "session.compacted") keep(digests, sessionID, forward())
      if (event.type === "session.created" || event.type === "session.deleted") await forward()
      if (part?.state?.status === "error") await once(errorAnswers, part.id, forward)
    }),
    dispose: guarded(close),
  }
}

/** A session's digest stays the same, which keeps the prompt cached. It is asked for until it comes. */
async function digestOf(sessionID, digests, ask) {
  const question = () => ask("experimental.chat.system.transform", { sessionID })
  const answer = await once(digests, sessionID, question)
  if (answer === undefined) digests.delete(sessionID)
  return answer?.note
}

/** Registers version 2's hooks, and returns the function that ends them. */
async function setup(context) {
  // Late releases of version 1 call this too, with a context that has no hooks for tools.
  if (!context.tool?.hook) return
  const { directory } = context.location
  const { ask, close } = connect(directory, context.dejavuArgv ?? ARGV, 2)
  const listeners = { ...(await watchSessions(context, ask)), ...(await watchTools(context, ask)) }
  const stop = new AbortController()

  const listen = guarded(async () => {
    const options = { types: Object.keys(listeners), signal: stop.signal }
    for await (const { type, data, location } of context.event.subscribe(options)) {
      if ((location?.directory ?? directory) === directory) listeners[type]?.(data)
    }
  })
  listen()
  return guarded(async () => {
    stop.abort()
    await close()
  })
}

/** Version 2's prompts and digests. Returns a listener for each type of event that bears on them. */
async function watchSessions(context, ask) {
  const introduced = new Map()
  const digests = new Map()
  const publish = (type, properties) => ask("event", { event: { type, properties } })
  // The event that tells of a subagent's parent may come late, or before the plugin was loaded.
  const sendParent = guarded(async (id) => {
    const { parentID } = await context.session.get({ sessionID: id })
    if (parentID) await publish("session.created", { info: { id, parentID } })
  })
  const introduce = (sessionID) => once(introduced, sessionID, () => sendParent(sessionID))

  await context.session.hook("prompt", guarded(async ({ sessionID, prompt }) => {
    await introduce(sessionID)
    const answer = await ask("chat.message", { sessionID }, { parts: [textPart(prompt.text)] })
    await tell(context, sessionID, answer?.note)
  }))
  await context.session.hook("context", guarded(async ({ sessionID, system, messages }) => {
    await introduce(sessionID)
    const digest = await digestOf(sessionID, digests, ask)
    if (digest && !system.some((part) => part.text === digest)) system.push(textPart(digest))
    unwrapOurErrors(messages)
  }))
  return {
    "session.compaction.ended": guarded(({ sessionID }) => {
      keep(digests, sessionID, publish("session.compacted", { sessionID }))
    }),
    "session.deleted": guarded(({ sessionID }) => publish("session.deleted", { info: { id: sessionID } })),
  }
}

/** Version 2's tool calls. Returns a listener for each type of event that bears on them. */
async function watchTools(context, ask) {
  const running = new Map()
  // The calls that the `execute` tool's script makes, MCP calls among them, all have the script's id.
  const scripts = new Map()
  const mcpServers = guarded(async () => (await context.mcp.list()).data.map((server) => server.name))

  const before = guarded(async (event) => {
    const { tool, sessionID, id, input } = event
    const key = callKey(sessionID, id)
    if (tool === "execute") keep(scripts, key, { count: 0, notes: [] })
    if (scripts.has(key)) return
    const use = { tool, sessionID, callID: id }
    const answer = await ask("tool.execute.before", use, { args: input })
    if (answer?.deny) return answer.deny
    if (answer?.rewrite) event.input = { ...input, command: answer.rewrite }
    keep(running, key, { use: { ...use, args: event.input }, rewrite: answer?.rewrite })
  })

  async function report({ tool, sessionID, input, status, result, error }, callID) {
    const use = { tool, sessionID, callID, args: input }
    if (tool.includes("_")) use.mcpServers = await mcpServers()
    if (status === "error") return ask("tool.execute.error", use, shownError(error))
    return ask("tool.execute.after", use, evidence(tool, result.output?.output, result.metadata))
  }

  async function after(event) {
    const { tool, sessionID, id } = event
    const key = callKey(sessionID, id)
    const script = scripts.get(key)
    if (script && tool === "execute") {
      scripts.delete(key)
      addNote(event, script.notes.join("\n\n"))
    } else if (script) {
      // The model reads only what the script returns, and the script must get its data unchanged.
      const answer = await report(event, `${id}:${script.count++}`)
      if (answer?.note) script.notes.push(answer.note)
    } else {
      const rewrite = running.get(key)?.rewrite
      running.delete(key)
      addNote(event, (await report(event, id))?.note)
      // History keeps the command that the model wrote, so `learn` is told of the one that ran.
      if (rewrite && event.result) {
        event.result = { ...event.result, metadata: { ...event.result.metadata, dejavuRan: rewrite } }
      }
    }
  }

  await context.tool.hook("execute.before", async (event) => {
    const denial = await before(event)
    if (denial) throw new Error(denial)
  })
  await context.tool.hook("execute.after", guarded(after))
  return {
    // A call that the person declines or interrupts never reaches `execute.after`.
    "session.tool.failed": guarded(async ({ sessionID, id, error }) => {
      const key = callKey(sessionID, id)
      const call = running.get(key)
      running.delete(key)
      scripts.delete(key)
      if (call) await ask("tool.execute.error", call.use, error)
    }),
    "session.inbox.enqueued": guarded(async ({ sessionID, item: { payload } }) => {
      if (payload.metadata?.source !== "shell") return
      await tell(context, sessionID, (await ask("job.ended", { sessionID }, payload))?.note)
    }),
  }
}

/** Adds a message that the model reads with its next request, and that starts no turn. */
async function tell(context, sessionID, text) {
  if (text) await context.session.synthetic({ sessionID, text, resume: false })
}

/** A tool's error as version 2 stores it and shows it to the model, which is by its cause. */
function shownError(error) {
  const cause = error.error ?? error
  const type = cause._tag?.startsWith("Permission.") ? "permission.rejected" : "tool.execution"
  return { type, message: cause.message || error.message }
}

function addNote(event, note) {
  if (!note) return
  if (event.status === "error") {
    const message = `${shownError(event.error).message}\n\n${note}`
    Object.assign(event.error, { message, error: undefined })
  } else {
    const { content } = event.result
    const parts = typeof content === "string" ? [textPart(content)] : content
    event.result = { ...event.result, content: [...parts, textPart(`\n${note}`)] }
  }
}

/** Version 2 shows an error as one line of JSON, in which a command to run would have its quotes escaped. */
function unwrapOurErrors(messages) {
  for (const part of messages.flatMap((message) => message.content)) {
    const { error, content } = part.result?.value ?? {}
    if (part.result?.type === "error" && error?.message?.includes("[dejavu]") && !content?.length) {
      part.result = { ...part.result, value: error.message }
    }
  }
}

export default { id: "dejavu", server: Dejavu, setup }

"""Just enough of four model APIs to make one tool call or end a turn.

A dialect takes the request and a `ToolCall`, or None to end the turn, and yields server-sent events.
"""

import json
from dataclasses import dataclass, field
from uuid import uuid4

FAREWELL = "Done."


def _fresh_id():
    return uuid4().hex


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict
    id: str = field(default_factory=_fresh_id)
    namespace: str = ""
    """The group that Codex offers the tool in."""


def _data(event):
    return f"data: {json.dumps(event)}\n\n"


def _typed(kind, **fields):
    return f"event: {kind}\n" + _data({"type": kind, **fields})


def anthropic_messages(request, call):
    if call:
        block = {"type": "tool_use", "id": f"toolu_{call.id}", "name": call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    else:
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": FAREWELL}
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{_fresh_id()}", "type": "message", "role": "assistant", "model": request["model"]}
    yield _typed("message_start", message=message | {"content": [], "stop_reason": None, "usage": usage})
    yield _typed("content_block_start", index=0, content_block=block)
    yield _typed("content_block_delta", index=0, delta=delta)
    yield _typed("content_block_stop", index=0)
    yield _typed("message_delta", delta={"stop_reason": "tool_use" if call else "end_turn"}, usage=usage)
    yield _typed("message_stop")


def openai_responses(request, call):
    if call:
        item = {"type": "function_call", "id": f"fc_{call.id}", "call_id": f"call_{call.id}"}
        item |= {"name": call.name, "arguments": json.dumps(call.arguments)}
        if call.namespace:
            item["namespace"] = call.namespace
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": FAREWELL}]}
    response = {"id": f"resp_{_fresh_id()}"}
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    yield _typed("response.created", response=response)
    yield _typed("response.output_item.done", output_index=0, item=item)
    yield _typed("response.completed", response=response | {"usage": usage})


def openai_chat(request, call):
    if call:
        function = {"name": call.name, "arguments": json.dumps(call.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": f"call_{call.id}", "type": "function", "function": function}]}
    else:
        delta = {"content": FAREWELL}
    chunk = {"id": _fresh_id(), "object": "chat.completion.chunk", "created": 1, "model": request["model"]}
    usage = {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11}
    ending = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    yield _data(chunk | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": None}]})
    yield _data(chunk | {"choices": [ending], "usage": usage})
    yield "data: [DONE]\n\n"


def gemini_content(request, call):
    part = {"functionCall": {"name": call.name, "args": call.arguments}} if call else {"text": FAREWELL}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    yield _data({"candidates": [candidate], "usageMetadata": {"promptTokenCount": 10, "totalTokenCount": 11}})

"""Stands in for `dejavu --stdio`. It logs each request, does as a command says, and notes all else."""

import json
import os
import sys
import time


def answer(payload):
    if payload["hook"] != "tool.execute.before":
        return {"note": "a note"}
    command = payload["output"]["args"].get("command", "")
    if command == "die":
        sys.exit(1)
    if command == "hang":
        time.sleep(60)
    if command == "babble":
        print("not JSON\nnull")
    if command == "python -V":
        return {"rewrite": "python3 -V"}
    return {"deny": "ビルド ✓"} if command in ("make", "babble") else None


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        with open("requests", "a") as log:
            print(json.dumps({"pid": os.getpid(), **request["payload"]}), file=log)
        print(json.dumps({"id": request["id"], "answer": answer(request["payload"])}), flush=True)

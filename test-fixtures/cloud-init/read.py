"""Prints what cloud-init's library makes of each user data in a JSON list. It parses only, and runs nothing.

Usage: read.py FOLDER FILE. FOLDER is searched for the library before Python's own path.
"""
import json
import logging
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from cloudinit import handlers, helpers, user_data, util
from cloudinit.handlers.cloud_config import CloudConfigPartHandler

logging.disable(logging.CRITICAL)


def script_of(config, key):
    try:
        script = util.shellify(config[key]) if config.get(key) else ""
    except TypeError:
        return ""
    return "" if script == "#!/bin/sh\n" else script


def read(text):
    paths = helpers.Paths({"cloud_dir": "."})
    merger = CloudConfigPartHandler(paths)
    scripts = {}

    def add(data, name, payload, headers):
        kind = headers["Content-Type"]
        if kind == "text/cloud-config":
            merger.handle_part(data, kind, name, payload, None, headers)
        elif kind == "text/x-shellscript" and payload.startswith("#!"):
            scripts[name] = util.dos2unix(payload)

    handlers.walk(user_data.UserDataProcessor(paths).process(text), add, None)
    config = merger.cloud_buf or {}
    scripts["runcmd"] = script_of(config, "runcmd")
    in_order = [script_of(config, "bootcmd")] + [scripts[name] for name in sorted(scripts)]
    return {
        "type": handlers.type_from_starts_with(text, "text/plain"),
        "scripts": [script for script in in_order if script],
        "files": sorted({entry["path"] for entry in config.get("write_files") or []}),
    }


with open(sys.argv[2], encoding="utf-8") as cases:
    print(json.dumps([read(text) for text in json.load(cases)]))

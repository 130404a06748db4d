# Gemini CLI installs a copy of this folder alone, and records where in the clone it came from. A link has no record.
folder=$(dirname "$0")
record=$folder/.gemini-extension-install.json
[ -f "$record" ] && folder=$(sed -n 's/^ *"source": "\(.*\)",$/\1/p' "$record")
exec sh "$folder/../../../installers/plugin/prepare.sh"

#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Its own python3 must stay as it is.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
export DEBIAN_FRONTEND=noninteractive

python=
for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$name
        break
    fi
done
if [ -z "$python" ]; then
    apt-get update
    # Ubuntu 24.04 has the first of these, and 22.04 the second.
    python=python3.12
    apt-get install -y "$python-venv" || { python=python3.11 && apt-get install -y "$python-venv"; }
fi
if [ -e "$root/source/takes-java" ] && ! command -v javac >/dev/null; then
    apt-get update
    apt-get install -y default-jdk-headless
fi

"$python" -m venv "$root/python"
"$root/python/bin/python" -m pip install --quiet -r "$root/source/requirements.txt" "$root"/source/*.whl

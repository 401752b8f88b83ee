#!/bin/sh
# Finder opens a .command file in Terminal.
exec sh "$(dirname "$0")/start-linux.sh" "$@"

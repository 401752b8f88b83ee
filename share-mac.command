#!/bin/sh
# Starts gin-tutor for the phones on this Wi-Fi.
exec sh "$(dirname "$0")/start-linux.sh" share "$@"

#!/bin/sh
# Runs the cases that stand beside the given marker file.
exec python3 "$SOURCE/tests/cases/check-cases" "$ALGSIMC" "$(dirname "$1")"

#!/bin/sh
# Lints a copy of the example, fixes it, and lints it again. make demo builds the plugin, sets
# TFLINT and runs this from the top of the project.
set -eu

export TFLINT_PLUGIN_DIR="$PWD"
unset TFLINT_CONFIG_FILE
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R demo/example "$work/before"
cp -R demo/example "$work/after"
cd "$work/after"

# With --force, findings exit 0 and errors do not.
printf '== tflint, on demo/example\n\n'
"$TFLINT" --force

printf '== What tflint --fix changes, on a copy\n\n'
"$TFLINT" --force --fix >/dev/null
git -C "$work" --no-pager diff --no-index --no-prefix before after || [ $? -eq 1 ]

printf '\n== tflint, on the fixed copy\n\n'
"$TFLINT"
echo 'No findings are left.'

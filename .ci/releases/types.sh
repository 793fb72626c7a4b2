#!/usr/bin/env bash
# types.sh TSC SOURCE DIST: today's declarations, in DIST, have every export, member and option of a
# release's TypeScript, in SOURCE, with a type that fits. It works in the current folder.
set -euo pipefail

tsc=$1
"$tsc" --noCheck --declaration --emitDeclarationOnly --stripInternal --module nodenext \
    --outDir old "$2"/*.ts
mkdir new && cp "$3"/*.d.ts new
# A private member would make each class unlike every other.
sed --in-place '/^ *#\?private\b/ d' {old,new}/*.d.ts

# The manual says that `tables` may change. A lost option still fits, so the keys are compared too.
{
    echo 'import * as Old from "./old/index.js";'
    echo 'import * as New from "./new/index.js";'
    echo 'export const values: Omit<typeof Old, "tables"> = New;'
    sed --quiet --regexp-extended '/^export \w+ (\w*Tables|\w*Masks?|Word)\b/ d
        s/^export (interface|type) (\w+)[ =].*/export const \2 = (key: keyof Old.\2): keyof New.\2 => key;/p' \
        old/{options,types}.d.ts
} > fits.ts
# A parameter's class may gain members, which strict function types would count as a break.
"$tsc" --noEmit --strict --strictFunctionTypes false --module nodenext fits.ts

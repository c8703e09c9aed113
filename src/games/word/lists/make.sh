#!/usr/bin/env bash
# Makes guesses.txt, answers.txt and NOTICE from Debian's package scowl.
# A change to answers.txt changes the answers of all dailies, today's too.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
scowl=/usr/share/dict/scowl

# Prints the words in small letters of these spellings, up to a level of rarity.
words() {
  local level=$1 spelling file
  shift
  for spelling in "$@"; do
    for file in "$scowl/$spelling"-words.*; do
      if [ "${file##*.}" -le "$level" ]; then cat "$file"; fi
    done
  done | grep -axE '[a-z]+' | sort -u
}

words 80 english american british | grep -xE '.{5}' >guesses.txt

# Plurals and forms in -ed make dull answers. Those in -eed, such as "greed", are mostly neither.
awk '
  NR == FNR { is_word[$0]; next }
  length != 5 || /[^e]ed$/ { next }
  /[^s]s$/ && substr($0, 1, 4) in is_word { next }
  /es$/ && substr($0, 1, 3) in is_word { next }
  /ies$/ && (substr($0, 1, 2) "y") in is_word { next }
  { print }
' <(words 50 english american) <(words 35 english american) |
  grep -vxFf <(grep -v '^#' left-out.txt | tr -s ' ' '\n' | grep .) >answers.txt

cp /usr/share/doc/scowl/copyright NOTICE
wc -l guesses.txt answers.txt

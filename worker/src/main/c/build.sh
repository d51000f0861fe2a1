#!/bin/sh
# Usage: build.sh JAVA_HOME TARGET STORE
# Puts the optimized parser into TARGET/native. It is compiled once for each state of its sources
# and kept in STORE, which all checkouts share. Where it cannot be compiled this says why and
# succeeds, and the portable parser serves.
set -eu

source=$(cd "$(dirname "$0")" && pwd)
java_home=$1
output=$2/native
work=$2/native-build
cc=${CC:-cc}
case $(uname) in
  Darwin) library=libcoppice.dylib jni=darwin ;;
  *) library=libcoppice.so jni=$(uname | tr '[:upper:]' '[:lower:]') ;;
esac

stamp=$({ cat "$source"/*.* && uname -sm && $cc --version 2>&1 | head -n 1; } | cksum | tr ' ' -)
stored=$3/$stamp
[ -f "$output/$library" ] && [ "$(cat "$output/stamp")" = "$stamp" ] && exit 0

deliver() {
  cp -R "$stored" "$output"
  echo "$stamp" >"$output/stamp"
  exit 0
}

give_up() {
  echo "The optimized parser was not built: $1. Coppice will use the slower portable parser." >&2
  exit 0
}

rm -rf "$output" "$work"
mkdir -p "$2"
[ ! -d "$stored" ] || deliver
command -v "$cc" >/dev/null || give_up "there is no C compiler ($cc)"
command -v npm >/dev/null || give_up "there is no npm"
echo "Compiling the optimized parser" >&2
mkdir -p "$work"
cp "$source"/*.* "$work"
cd "$work"
npm ci --ignore-scripts --legacy-peer-deps --no-audit --no-fund >log 2>&1 || give_up "npm failed; see $work/log"

grammars="c_sharp kotlin cpp ruby tsx typescript php rust c python javascript java go css html"
runtime=node_modules/tree-sitter/vendor/tree-sitter/lib
flags="-O2 -std=c11 -fPIC -fvisibility=hidden -fno-strict-aliasing -w"

sources_of() {
  case $1 in
    typescript | tsx) echo "node_modules/tree-sitter-typescript/$1/src" ;;
    php) echo node_modules/tree-sitter-php/php/src ;;
    c_sharp) echo node_modules/tree-sitter-c-sharp/src ;;
    *) echo "node_modules/tree-sitter-$1/src" ;;
  esac
}

# NDEBUG stays undefined: some scanners rely on an assertion to stop short of a buffer's end.
compile() {
  list=
  for grammar in $grammars; do
    list="$list GRAMMAR($grammar)"
    folder=$(sources_of "$grammar")
    for part in parser scanner; do
      [ ! -f "$folder/$part.c" ] || echo "-I$folder $folder/$part.c -o $grammar-$part.o"
    done
  done >units
  $cc $flags -c bridge.c -DGRAMMARS="$list" -I$runtime/src -I$runtime/include \
    -I"$java_home/include" -I"$java_home/include/$jni" &
  xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" $cc $flags -c <units && wait $! && $cc -shared ./*.o -o $library
}

compile >>log 2>&1 || give_up "the C compiler failed; see $work/log"
mkdir -p "$stored.$$/licenses"
mv $library "$stored.$$"
for package in node_modules/tree-sitter*; do
  cp "$package/LICENSE" "$stored.$$/licenses/${package##*/}.txt"
done
[ -d "$stored" ] || mv "$stored.$$" "$stored"
cd "$source"
rm -rf "$work" "$stored.$$"
deliver

#!/usr/bin/env bash
# Builds the program for Windows on Debian, and puts it into target/wine/ ready for `wine`.
# It needs micromamba, and the packages gcc-mingw-w64-x86-64 and wine. Arguments go to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
toolchain=${TOOLCHAIN:-$PWD/target/windows-toolchain}
[ -d "$toolchain" ] || micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96 rust-src=1.96
export PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1

# The standard library is built from source, which leaves out these two objects.
libraries=$toolchain/lib/rustlib/$target/lib
mkdir -p "$libraries" target/wine
for object in rsbegin rsend; do
    [ -f "$libraries/$object.o" ] || rustc --target $target --emit obj -o "$libraries/$object.o" \
        "$toolchain/lib/rustlib/src/rust/library/rtstartup/$object.rs"
done
program=$(cargo build -Zbuild-std --target $target --target-dir target/windows \
    --message-format json-render-diagnostics "$@" | grep -o '[^"]*levelsmith\.exe' | tail -n 1)
x86_64-w64-mingw32-strip -o target/wine/levelsmith.exe "$program"

# Wine 8 lacks the library that Rust takes its random numbers from. Windows has it.
x86_64-w64-mingw32-gcc -shared -o target/wine/bcryptprimitives.dll -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
C
echo "wine target/wine/levelsmith.exe"

#!/usr/bin/env bash
# What make install puts in place works: the compiler, and the C library through pkg-config.
# make uninstall takes it all away, and configure refuses another processor.
# shellcheck source=tests/package/common.sh
. "$SOURCE/tests/package/common.sh"

# shellcheck disable=SC2016 # make expands these
setting() { make -s -C "$BUILD" --eval 'setting: ; @echo $('"$1"')' setting; }
make -s -C "$BUILD" install DESTDIR="$scratch/root"
root=$scratch/root prefix=$scratch/root$(setting prefix)
use_installation "$prefix"

for file in include/algsim.mk share/bash-completion/completions/algsimc share/doc/algsim/LEIAME.md \
    share/doc/algsim/docs/tutorial.md share/man/man3/libalgsim.3 share/man/man7/algsim.7; do
    [[ -s $prefix/$file ]] || fail "$file is not installed"
done
python3 "$SOURCE/tests/package/links.py" "$prefix/share/doc/algsim"

library=$root$(setting libdir)
exported=$(nm --extern-only --defined-only --format=just-symbols "$library/libalgsim.a" | sort)
declared=$(cat "$prefix"/include/algsim/*.h | grep -oP '\balgsim_\w+(?=\()' | sort -u)
diff <(echo "$declared") <(echo "$exported") || fail "the archive and the headers differ"

# A program may use the very names that the library uses inside.
echo 'int heap_push, arena_free, metric_words;' >names.c
read -ra compiler <<<"$(setting CC) $(setting CFLAGS)"
eval "flags=($(PKG_CONFIG_PATH=$library/pkgconfig:${PKG_CONFIG_PATH-} pkg-config --cflags --libs algsim \
    --define-variable=libdir="$library" --define-variable=includedir="$prefix/include"))"
# shellcheck disable=SC2154 # set by the eval, since pkg-config quotes for the shell
"${compiler[@]}" -std=c11 -Wall -Wextra -Werror "$prefix/share/algsim/examples/c/queue.c" names.c \
    "${flags[@]}" -o queue
# M/M/2 with services of 1 has a mean wait of load^2 / (1 - load^2).
./queue --format csv | expect_near caixa espera_media 1.285714 0.03
./queue --format csv -D taxa=1 | expect_near caixa espera_media 0.333333 0.03

make -s -C "$BUILD" uninstall DESTDIR="$root"
expect_uninstalled "$prefix"

# configure refuses to run from a source tree that is itself configured.
if [[ ! -f $SOURCE/config.status ]]; then
    ln -s "$SOURCE" source
    source/configure --host=aarch64-linux-gnu >refusal 2>&1 && fail "configure accepted aarch64"
    grep 'needs an x86-64 processor' refusal
fi

#!/usr/bin/env bash
# usage: ways.sh tarball|clone|deb...     (through make check-package)
# Each way of getting algSim gives an installation that works once its build tree is gone.
# shellcheck source=tests/package/common.sh
. "$SOURCE/tests/package/common.sh"

# Where a student would unpack it.
work="$scratch/Área de trabalho"

install_from_source() {
    local prefix=$scratch/prefix
    (
        cd "$work"
        ./quickstart >"$scratch/quickstart.log"
        grep 'Tempo médio de espera' "$scratch/quickstart.log"
        make -s -C build install prefix="$prefix"
        make -s -C build uninstall prefix="$prefix"
        expect_uninstalled "$prefix"
        make -s -C build install prefix="$prefix"
    )
    rm -rf "$work"
    use_installation "$prefix"
    rm -rf "$prefix"
}

from_tarball() {
    mkdir "$work" absent
    tar -xzf "$BUILD/$RELEASE.tar.gz" --strip-components=1 -C "$work"
    for tool in flex bison autoreconf autoconf autoheader {aclocal,automake}{,-1.{16..18}}; do
        ln -s /bin/false "absent/$tool"
    done
    PATH=$scratch/absent:$PATH install_from_source
}

from_clone() {
    git clone --quiet "file://$(git -C "$SOURCE" rev-parse --show-toplevel)" "$work"
    install_from_source
}

# Only unpacked, which needs no root; fresh.sh installs it for real. The package is built with
# Debian's hardening flags, so its compiler also runs the cases.
from_deb() {
    local deb=$BUILD/${RELEASE/-/_}_amd64.deb
    dpkg-deb --extract "$deb" root
    use_installation root/usr
    python3 "$SOURCE/tests/cases/check-cases" "$scratch/root/usr/bin/algsimc" \
        "$SOURCE"/tests/cases/{queue,programs,networks,experiments,processes} | tail -n 20
    if command -v lintian >/dev/null; then lintian --fail-on error "$deb"; fi
}

for way; do
    "from_$way"
    echo "PASS: $way"
done

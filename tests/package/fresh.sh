#!/usr/bin/env bash
# usage: fresh.sh TREE deb|run|check...     (as root, through make check-fresh)
# Shows that the package's Depends and quickstart's lists are complete, in copies of a tree from
# `debootstrap --variant=minbase`, which stays as it is. quickstart runs on the last commit.
[[ -x $1/usr/bin/apt-get ]] || {
    echo "'$1' is not a tree from debootstrap: give ROOT=..." >&2
    exit 2
}
pristine=$(realpath "$1")
# shellcheck source=tests/package/common.sh
. "$SOURCE/tests/package/common.sh"

# The mounts and processes of these namespaces end with the command. Some tests need a terminal.
inside() {
    unshare --mount --pid --fork --kill-child --root=root --mount-proc \
        sh -c 'mount -t devpts devpts /dev/pts && exec "$@"' sh \
        env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive "$@"
}

new_root() {
    rm -rf --one-file-system root
    cp -a "$pristine" root
}

step_deb() {
    new_root
    cp "$BUILD/$DEB" root/tmp/algsim.deb
    inside apt-get -qq update
    inside apt-get -qq -y --no-install-recommends install /tmp/algsim.deb >/dev/null
    [[ ! -e root/usr/bin/gcc ]] || fail "the package brought a C compiler"
    inside algsimc /usr/share/algsim/examples/processador.alg -o /tmp/sim
    inside /tmp/sim "${processor_options[@]}" | expect_processor
    inside dpkg --purge algsim
    expect_uninstalled_package
    # A simulation needs nothing that the package brought.
    mv root/tmp/sim .
    new_root
    mv sim root/tmp
    inside /tmp/sim "${processor_options[@]}" | expect_processor
}

expect_uninstalled_package() {
    [[ -z $(find root/usr -iname '*algsim*') ]] || fail "dpkg --purge left files behind"
}

quickstart() {
    if [[ ! -d root/algsim ]]; then
        new_root
        git clone --quiet "file://$(git -C "$SOURCE" rev-parse --show-toplevel)" root/algsim
    fi
    inside /algsim/quickstart "$@"
}

step_run() {
    quickstart | tee report
    grep -q 'Tempo médio de espera' report
}

step_check() {
    quickstart check || {
        cat root/algsim/build/test-suite.log
        fail "./quickstart check"
    }
    if grep -rE --include='*.log' --include='*.trs' 'result: SKIP|skipped=' root/algsim/build/tests; then
        fail "a test was skipped, so quickstart lacks a package"
    fi
}

for step in "${@:2}"; do
    "step_$step"
    echo "PASS: $step"
done

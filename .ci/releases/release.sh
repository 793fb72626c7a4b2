# shellcheck shell=bash
# What the checks need of the releases. `releases` is the list of their commits.

release_folder=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
mapfile -t releases < "$release_folder/commits"
for commit in "${releases[@]}"; do
    if ! git cat-file -e "$commit^{commit}"; then
        echo "The release $commit is not in this clone. If it is shallow: git fetch --unshallow" >&2
        exit 1
    fi
done

# unpack_release COMMIT FOLDER: puts a release's files in the folder.
unpack_release() {
    mkdir --parents "$2"
    git -C "$release_folder/../.." archive "$1" | tar --extract --directory "$2"
}

# outdated_tests COMMIT LANGUAGE: the names of the release's tests that are not run, a line for each.
outdated_tests() {
    awk -F '\t' -v commit="${1:0:7}" -v language="$2" '$1 == commit && $2 == language { print $3 }' \
        "$release_folder/outdated-tests"
}

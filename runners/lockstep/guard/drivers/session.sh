# Runs a page's shell blocks in one Bash. Arguments: the mark, then a file per block.
# A block stops at its first failing command, and the page stops unless that was expected.
__mark=$1
__files=("${@:2}")
read -ra __expected <<<"$LOCKSTEP_EXIT_STATUSES"
set --
exec 98>&1 99>&2

__failed() {
  __status=$1
  ((${#BASH_SOURCE[@]} > 2)) || return 1
  echo "${BASH_SOURCE[1]}:${BASH_LINENO[0]}: this command exited with status $1" >&99
}

for __index in "${!__files[@]}"; do
  __status=0
  trap '__failed $? && return 0' ERR
  source "${__files[__index]}"
  trap - ERR
  ((__status == __expected[__index])) || exit "$__status"
  echo "$__mark$__status" >&98
  echo "$__mark" >&99
done

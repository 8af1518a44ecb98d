# Sourced by the checks. Gives them a scratch folder as their working directory, the jars and the tools.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
check=$(basename "$0")
. "$root/.ci/paths.sh"
jdk=$("$root/.ci/find-jdk" 25)
version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
tools=$root/.ci/tools/target
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$check: $*" >&2
  exit 1
}

pass() {
  echo "$check: $*"
}

# Usage: expect WHAT EXPECTED COMMAND... Fails unless the command succeeds and prints exactly that, stderr included.
expect() {
  local output
  output=$("${@:3}" 2>&1 | tr -d '\r') || fail "$1 failed: $output"
  [ "$output" = "$2" ] || fail "$1 printed"$'\n'"$output"$'\n'"and not"$'\n'"$2"
}

maven() {
  JAVA25_HOME=$(native_path "$jdk") mvn --batch-mode --no-transfer-progress --quiet "$@"
}

# Short-lived JVMs finish sooner without C2 and G1's threads.
java() {
  "$jdk/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"
}

javac() {
  "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC "$@"
}

# Builds the jars, unless BUILT_IN names the folder of each module that has them already, as it does under .ci/run.
need_jars() {
  [ -z "${BUILT_IN:-}" ] || return 0
  (cd "$root" && maven -Dquick -Dmaven.test.skip --projects pools/core,pools/assets,collections/core --also-make package)
  BUILT_IN=target/quick
}

# Usage: folder_of ARTIFACT, without its "noalloc-".
folder_of() {
  case $1 in
    intrusive) echo "$root/intrusive" ;;
    pools | collections) echo "$root/$1/core" ;;
    memory | assets) echo "$root/pools/$1" ;;
    processor) echo "$root/collections/processor" ;;
  esac
}

jar_of() {
  echo "$(folder_of "$1")/$BUILT_IN/noalloc-$1-$version.jar"
}

# Usage: class_path_of ARTIFACT... Their jars, and the outside dependencies that their builds have listed.
class_path_of() {
  local artifact outside
  for artifact; do
    native_path "$(jar_of "$artifact")"
    outside=$(folder_of "$artifact")/$BUILT_IN/outside-dependencies
    [ ! -f "$outside" ] || printf '%s\n' "$(<"$outside")"
  done | paste -sd "$separator" -
}

# Copies the dependencies of .ci/tools/pom.xml into $tools, without versions in their names.
need_tools() {
  local pom=$root/.ci/tools/pom.xml
  ! cmp -s "$pom" "$tools/fetched" || return 0
  rm -rf "$tools"
  maven --file "$pom" org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies \
    -Dmdep.stripVersion -DoutputDirectory="$(native_path "$tools")"
  cp "$pom" "$tools/fetched"
}

# shellcheck shell=sh
# Read by the launchers. It defines start_lading, which has Java start sooner.

# start_lading JAVA INSTALLATION CLASS_PATH OPTIONS_FILE ARGUMENT...
start_lading() {
  java=$1 installation=$2 class_path=$3 options=$4
  shift 4
  command=${1:-}
  # JAVA_OPTS is a list of words.
  # shellcheck disable=SC2086
  set -- "@$options" -Dlading.command="$0" ${JAVA_OPTS:-} -cp "$class_path" io.lading.cli.Main "$@"

  # A command ends too soon for the optimizing compiler to repay its work, except on the loops over rows.
  case $command in
    dev | coordinator | worker) ;;
    *) set -- -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000 \
      -XX:Tier4BackEdgeThreshold=400000 "$@" ;;
  esac

  case "${JAVA_OPTS:-}" in *-Xshare:* | *SharedArchiveFile*) exec "$java" "$@" ;; esac
  cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/lading/classes
  own=$cache/$(printf %s "$installation" | checksum)
  # It serves only this very Java, and these very files.
  # shellcheck disable=SC2012
  archive=$own/$(LC_ALL=C TZ=UTC ls -lLin "$(command -v "$java")" "$installation/lib" "${class_path%/\*}" | checksum).jsa
  if [ -s "$archive" ]; then
    set -- -XX:SharedArchiveFile="$archive" '-Xlog:cds*=off' "$@"
  elif [ "$command" = run ] && [ ! -e "$archive" ] && mkdir -p "$own" 2>/dev/null &&
    [ -z "$(find "$own" -name '*.list' -mmin -60)" ] && touch "$own/$$.list" 2>/dev/null; then
    archive_classes </dev/null >/dev/null 2>&1 &
    set -- -XX:DumpLoadedClassList="$own/$$.list" "$@"
  fi
  exec "$java" "$@"
}

checksum() {
  cksum | tr ' ' -
}

# Once this command has ended, it archives the classes that it loaded. An empty archive marks a Java that cannot.
archive_classes() {
  cd /
  while kill -0 $$; do sleep 1; done
  if grep -q io/lading/cli/run/CountsTable "$own/$$.list"; then
    printf %s "$installation" >"$own/installation"
    for other in "$cache"/*/installation; do
      [ -d "$(cat "$other")" ] || rm -rf "$(dirname "$other")"
    done
    rm -f "$own"/*.jsa "$own"/*.new
    if nice -n 19 "$java" -Xshare:dump -XX:SharedClassListFile="$own/$$.list" -XX:SharedArchiveFile="$own/$$.new" -cp "$class_path"; then
      mv -f "$own/$$.new" "$archive"
    else
      rm -f "$own/$$.new"
      touch "$archive"
    fi
  fi
  rm -f "$own"/*.list
}

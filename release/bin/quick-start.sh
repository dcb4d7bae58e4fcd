# shellcheck shell=sh
# Read by the launchers. It defines start_lading, which has Java start sooner.

# start_lading JAVA INSTALLATION CLASS_PATH OPTIONS_FILE ARGUMENT...
start_lading() {
  lading_java=$1 lading_installation=$2 lading_class_path=$3 lading_options=$4
  shift 4
  lading_command=${1:-}
  # JAVA_OPTS is a list of words.
  # shellcheck disable=SC2086
  set -- "@$lading_options" -Dlading.command="$0" ${JAVA_OPTS:-} -cp "$lading_class_path" io.lading.cli.Main "$@"
  if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then set -- -Dlading.terminal=true "$@"; fi

  # A command ends too soon for the optimizing compiler to repay its work, except on the loops over rows.
  case $lading_command in
    dev | coordinator | worker) ;;
    *) set -- -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000 \
      -XX:Tier4BackEdgeThreshold=400000 "$@" ;;
  esac

  case "${JAVA_OPTS:-} $(cat "$lading_options")" in *-Xshare:* | *SharedArchiveFile*) exec "$lading_java" "$@" ;; esac
  [ -n "${XDG_CACHE_HOME:-}${HOME:-}" ] || exec "$lading_java" "$@"
  lading_cache=${XDG_CACHE_HOME:-$HOME/.cache}/lading/classes
  lading_own=$lading_cache/$(printf %s "$lading_installation" | checksum)
  # It serves only this very Java, and these very files.
  # shellcheck disable=SC2012
  lading_archive=$lading_own/$(LC_ALL=C TZ=UTC ls -lLin "$(command -v "$lading_java")" "$lading_installation/lib" "${lading_class_path%/\*}" | checksum).jsa
  if [ -s "$lading_archive" ]; then
    set -- -XX:SharedArchiveFile="$lading_archive" '-Xlog:cds*=off' "$@"
  elif [ "$lading_command" = run ] && [ ! -e "$lading_archive" ] && mkdir -p "$lading_own" 2>/dev/null &&
    [ -z "$(find "$lading_own" -name '*.list' -mmin -60)" ] && touch "$lading_own/$$.list" 2>/dev/null; then
    archive_classes </dev/null >/dev/null 2>&1 &
    set -- -XX:DumpLoadedClassList="$lading_own/$$.list" "$@"
  fi
  exec "$lading_java" "$@"
}

checksum() {
  cksum | tr ' ' -
}

# Once this command has ended, it archives the classes that it loaded. An empty archive marks a Java that cannot.
archive_classes() {
  cd /
  while kill -0 $$; do sleep 1; done
  if grep -q io/lading/cli/run/RunPrinter "$lading_own/$$.list"; then
    printf %s "$lading_installation" >"$lading_own/installation"
    for lading_other in "$lading_cache"/*/installation; do
      [ -d "$(cat "$lading_other")" ] || rm -rf "$(dirname "$lading_other")"
    done
    rm -f "$lading_own"/*.jsa "$lading_own"/*.new
    if nice -n 19 "$lading_java" -Xshare:dump -XX:SharedClassListFile="$lading_own/$$.list" -XX:SharedArchiveFile="$lading_own/$$.new" -cp "$lading_class_path"; then
      mv -f "$lading_own/$$.new" "$lading_archive"
    else
      rm -f "$lading_own/$$.new"
      touch "$lading_archive"
    fi
  fi
  rm -f "$lading_own"/*.list
}

#!/usr/bin/env bash
# Usage: race.sh BUILD_FOLDER [logs|trace|graph|runs|window|scale]...
# Races the whole program against its peers on synthetic input, and prints Markdown tables. The inputs take up to
# 6 GB in $TMPDIR, and are read from the page cache. A time is the best of three; dot and the largest inputs run less.
set -euo pipefail

build=$(realpath "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Keeps the user's settings and patterns, and lnav's, out of the race.
export HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_RUNTIME_DIR=$work

# Writing the input back to the disk would take a core from the race.
generate() { "$build/npulens-generate" "$@" >/dev/null && sync -f "$work"; }

# measure RUNS COMMAND...: sets $seconds and $peak (in MB).
measure() {
    local runs=$1
    shift
    : >"$work/times"
    for ((; runs > 0; runs--)); do
        /usr/bin/time -a -o "$work/times" -f '%e %M' "$@" >/dev/null
    done
    read -r seconds peak < <(sort -n "$work/times" | awk 'NR == 1 { print $1, int($2 * 1024 / 1e6) }')
}

# row LABEL PATH RUNS COMMAND...
row() {
    local label=$1 bytes
    bytes=$(du -sb "$2" | cut -f1)
    shift 2
    measure "$@"
    awk -v label="$label" -v mb="$((bytes / 1000000))" -v s="$seconds" -v peak="$peak" \
        'BEGIN { printf "| %s | %d | %.2f | %d | %d |\n", label, mb, s, mb / (s > 0 ? s : 0.01), peak }'
}

# ratio LABEL DIVIDEND DIVISOR: for the last table.
ratio() { awk -v label="$1" -v a="$2" -v b="$3" 'BEGIN { printf "| %s | %.1f × |\n", label, a / b }' >>"$work/ratios"; }

analyze() { row "$1" "$2" "${3:-3}" "$build/npulens" analyze --json "$2"; }
header() { printf '\n| %s | MB | Seconds | MB/s | Peak MB |\n|---|--:|--:|--:|--:|\n' "$1"; }

logs() {
    header Logs
    generate log "$work/a.log" --kind plog --megabytes 500
    # lnav knows no plog, so it gets the format that a user would write for it.
    mkdir -p "$work/lnav/formats/plog"
    cp "$(dirname "${BASH_SOURCE[0]}")/lnav-plog.json" "$work/lnav/formats/plog/"
    row 'wc -l, plog' "$work/a.log" 3 wc -l "$work/a.log"
    row 'lnav: index and count errors, plog' "$work/a.log" 3 \
        lnav -n -I "$work/lnav" -c ";SELECT count(*) FROM plog_log WHERE log_level = 'error'" "$work/a.log"
    local lnav=$seconds plog
    analyze 'npulens analyze, plog' "$work/a.log"
    plog=$seconds
    ratio "plog, against lnav's speed" "$lnav" "$plog"
    # Under CANN's name for it, the file need not be searched for restarts.
    mv "$work/a.log" "$work/plog-4711_20260821100000000.log"
    analyze 'npulens analyze, plog named as CANN does' "$work"/plog-*.log
    ratio "plog named as CANN does, against lnav's speed" "$lnav" "$seconds"
    rm "$work"/plog-*.log
    for kind in vllm torch-npu errors; do
        generate log "$work/a.log" --kind "$kind" --megabytes 500
        analyze "npulens analyze, $kind" "$work/a.log"
    done
    ratio "Mostly errors, against plog's time" "$seconds" "$plog"
    rm "$work/a.log"
}

trace() {
    header 'Trace of 1 M events'
    generate trace "$work/trace_view.json" --events 1000000
    row "Python's json.load" "$work/trace_view.json" 3 \
        /usr/bin/python3 -c 'import json, sys; json.load(open(sys.argv[1]))' "$work/trace_view.json"
    local python=$seconds
    analyze 'npulens analyze' "$work/trace_view.json"
    ratio "Trace, against json.load's speed" "$python" "$seconds"
}

graph() {
    header Graphs
    generate dot "$work/graph.dot" --tasks 6000
    row 'dot -Tsvg, 6,000 nodes' "$work/graph.dot" 1 dot -Tsvg "$work/graph.dot"
    for shape in regular irregular; do
        local options=()
        [[ $shape == regular ]] || options=(--irregular)
        generate dump "$work/dump.json" --tasks 60000 "${options[@]}"
        row "npulens --screenshot, 60,000 tasks, $shape" "$work/dump.json" 3 \
            "$build/npulens" "$work/dump.json" --view graph --screenshot "$work/graph.png"
    done
}

# in_window LABEL MODE PATH
in_window() {
    "$build/window-bench" "$2" "$3" 2>/dev/null | tee "$work/window" |
        awk -v label="$1" '{ ms[$1] = $2 } END { printf "| %s | %s | %s | %s | %s |\n", label, ms["open"], ms["stall"], ms["frame"], ms["cancel"] }'
}

window() {
    printf '\n| Window at 1920 × 1080 | Open, ms | Longest stall, ms | Frame, ms | Cancel, ms |\n|---|--:|--:|--:|--:|\n'
    local frames=()
    for events in 10000 750000 10000000; do
        generate trace "$work/trace_view.json" --events "$events"
        in_window "Timeline, $events events" timeline "$work/trace_view.json"
        frames+=("$(awk '$1 == "frame" { print $2 }' "$work/window")")
    done
    ratio 'A frame of 10 M events, against one of 10,000' "${frames[2]}" "${frames[0]}"
    in_window 'Cancel while loading that trace' cancel "$work/trace_view.json"
    rm "$work/trace_view.json"
    for megabytes in 2 200 5000; do
        generate log "$work/a.log" --kind plog --megabytes "$megabytes"
        in_window "Log, $megabytes MB, $(wc -l <"$work/a.log") lines" log "$work/a.log"
    done
    in_window 'Cancel while loading that log' cancel "$work/a.log"
    rm "$work/a.log"
}

runs() {
    header 'A folder of runs'
    local count=0 total
    for total in 30 300; do
        for (( ; count < total; count++)); do
            generate run "$work/runs/$count" --steps 8 --seed "$count"
        done
        row "$total runs, read as one" "$work/runs" 3 "$build/npulens" analyze --json --group-by all "$work/runs"
        analyze "$total runs, told apart" "$work/runs"
    done
    rm -r "$work/runs"
}

scale() {
    header 'Ten times the size'
    generate log "$work/a.log" --kind plog --megabytes 5000
    analyze plog "$work/a.log" 2
    rm "$work/a.log"
    for events in 10000000 16000000; do
        generate trace "$work/trace_view.json" --events "$events"
        analyze "Trace, $events events" "$work/trace_view.json" 1
    done
    rm "$work/trace_view.json"
    generate dump "$work/dump.json" --tasks 600000 --irregular
    row 'npulens --screenshot, 600,000 tasks, irregular' "$work/dump.json" 1 \
        "$build/npulens" "$work/dump.json" --view graph --screenshot "$work/graph.png"
    for ranks in 8 64; do
        generate run "$work/ranks$ranks" --ranks "$ranks" --steps 400
        analyze "$ranks ranks" "$work/ranks$ranks"
    done
    generate log "$work/a.log" --kind plog --megabytes 50
    for files in 500 5000; do
        mkdir "$work/files$files"
        head -c "$((files * 10000))" "$work/a.log" | split -C 10000 -d -a 4 --additional-suffix=.log - "$work/files$files/plog-"
        analyze "$files files" "$work/files$files"
    done
}

(($# > 0)) || set -- logs trace graph runs window scale
for section; do
    case $section in
    logs) logs ;;
    trace) trace ;;
    graph) graph ;;
    runs) runs ;;
    window) window ;;
    scale) scale ;;
    *)
        echo "There is no benchmark named $section." >&2
        exit 2
        ;;
    esac
done
[[ ! -f $work/ratios ]] || { printf '\n| Ratio | |\n|---|--:|\n' && cat "$work/ratios"; }

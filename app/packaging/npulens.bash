# Bash completion for npulens. Where it offers nothing, bash offers file names.

_npulens_options() {
    local common='--patterns --lang -h --help --version' load='--run --group-by --utc-offset --vector-cores'
    case $1 in
        analyze) echo "$common --json --fail-on --source $load" ;;
        compare) echo "$common --json --baseline-run --threshold --pair --fail-on $load" ;;
        report) echo "$common -o --output --baseline --baseline-run --threshold --pair --redact --notes --omit $load" ;;
        explain) echo "$common --json --list --source" ;;
        docs) echo "$common --json --limit" ;;
        case) echo "$common --symptom --phase --layer --cause --fix --related --evidence --environment" \
            "-o --output --redact --json $load" ;;
        doctor) echo "$common --json --probe" ;;
        collect) echo "$common -o --output --nodes --device --since --redact" ;;
        mcp) echo "$common --source --utc-offset --vector-cores" ;;
        *) echo "$common --baseline --baseline-run --view --screenshot --theme --size --demo --source $load" ;;
    esac
}

# The values of option $2 of subcommand $1.
_npulens_values() {
    case $2 in
        --lang) echo en zh ;;
        --group-by) echo auto folder file all ;;
        --theme) echo light dark ;;
        --view) echo timeline replays graph log operators memory advisor serving inputs compare ;;
        --phase) echo load compile warmup capture replay update none ;;
        --layer) echo L0 L1 L2 L3 L4 L5 op-plugin none ;;
        --fail-on) if [[ $1 == compare ]]; then echo slower; else echo error warning; fi ;;
    esac
}

_npulens() {
    local commands='analyze compare report explain docs case doctor collect mcp'
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} at=1 command words
    # Bash makes three words of --lang=zh.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    while [[ ${COMP_WORDS[at]-} =~ ^--(lang|patterns)$ ]]; do
        [[ ${COMP_WORDS[at + 1]-} == = ]] && ((at += 1))
        ((at += 2))
    done
    command=${COMP_WORDS[at]-}

    words=$(_npulens_values "$command" "$previous")
    if [[ $current == -* ]]; then
        words=$(_npulens_options "$command")
    elif ((COMP_CWORD == at)); then
        # The first word is a subcommand, or a path for the window.
        mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current"; compgen -f -- "$current")
        return
    elif [[ $command == case ]] && ((COMP_CWORD == at + 1)); then
        words='add list similar show edit remove export'
    elif [[ $command == docs ]] && ((COMP_CWORD == at + 1)); then
        words='add list remove search'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -o filenames -F _npulens npulens

#include "analysis/document/private_text.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace npulens
{
namespace
{

using Text = std::string_view;

bool isWhole(Text text, const RE2& pattern)
{
    return RE2::FullMatch({text.data(), text.size()}, pattern);
}

/// Takes `pattern` off the front of `rest`, and gives its last group that matched.
bool takeFront(Text& rest, const RE2& pattern, Text* group = nullptr)
{
    std::array<re2::StringPiece, 5> found;
    const int count = group ? pattern.NumberOfCapturingGroups() + 1 : 1;
    if (!pattern.Match({rest.data(), rest.size()}, 0, rest.size(), RE2::ANCHOR_START, found.data(), count))
        return false;
    for (int index = 1; index < count; ++index) {
        if (found[index].data())
            *group = {found[index].data(), found[index].size()};
    }
    rest.remove_prefix(found[0].size());
    return true;
}

/// "_api_key" for apiKey, API_KEY and --api-key.
std::string wordsOfName(Text name)
{
    std::string words = "_";
    unsigned char last = ' ';
    for (const unsigned char c : name) {
        if ((!std::isalnum(c) || (std::isupper(c) && std::islower(last))) && words.back() != '_')
            words += '_';
        if (std::isalnum(c))
            words += static_cast<char>(std::tolower(c));
        last = c;
    }
    return words;
}

bool isVariableName(Text name)
{
    static const RE2 upper(R"([A-Z][A-Z0-9_]*)");
    return isWhole(name, upper);
}

enum class NameSays : std::uint8_t { Nothing, Secret, SecretIfLong };

/// "token", "key" and "pass" are also words of language models, caches and compilers.
NameSays whatNameSays(Text name)
{
    static const RE2 certain(
        R"(.*(?:passw(?:or)?d|passphrase|_pwd|secrets?|_credentials?|authorization|_secret_key_base|)"
        R"((?:api|access|secret|private|auth|license|account|client|app|signing|encryption|master|admin|ssh|)"
        R"(subscription|wandb)_?keys?(?:_id)?|)"
        R"((?:api|access|auth|hf|hub|session|refresh)_?tokens?)(?:_?\d+)?)");
    static const RE2 likely(R"(.*(?:token|cookie|_auth|_[as]k|_pw)(?:_?\d+)?)");
    static const RE2 ofVariables(R"(_.+_(?:keys?|pass|pat|dsn|creds|webhook(?:_url)?)(?:_?\d+)?|_sshpass|)"
                                 R"(.*_(?:token|api_key|access_key|secret|password)_.+)");
    static const RE2 harmless(
        R"(.*_(?:file|path|dir|name|len|length|size|count|limit|type|mode|budget|token_ids?)|)"
        R"(_(?:hidden|num)_secrets|)"
        R"(_(?:old)?pwd|.*_(?:eos|bos|eot|pad|unk|sep|cls|mask|per|first|last|next|image|video|audio|vision|stop|)"
        R"(start|end|special|max|min|num|new|output|input|bonus|draft|think|unexpected|finish|placeholder)_?token)");
    const std::string words = wordsOfName(name);
    if (isWhole(words, harmless))
        return NameSays::Nothing;
    if (isWhole(words, certain))
        return NameSays::Secret;
    return isWhole(words, likely) || (isVariableName(name) && isWhole(words, ofVariables)) ? NameSays::SecretIfLong
                                                                                           : NameSays::Nothing;
}

bool isSecretValue(NameSays says, Text value)
{
    static const RE2 blank(R"((?i)|none|null|true|false|bearer|basic|\[\]|\*+|<[^>]*>|<\|.*|\$\{?[a-z_]+\}?|\{\w*\})",
                           RE2::Latin1);
    static const RE2 amount(R"(-?(?:\d{1,7}|\d+\.\d+)(?:[mun]?s)?)");
    if (says == NameSays::Nothing || isWhole(value, blank))
        return false;
    return says == NameSays::Secret || (value.size() >= 6 && !isWhole(value, amount));
}

/// Reads what follows the name of a secret, as shells, Python, JSON, YAML and tables print it.
class SecretValues
{
public:
    SecretValues(Text name, NameSays says, Text rest, std::vector<PrivateSpan>& spans)
        : m_name(name), m_says(says), m_rest(rest), m_spans(spans)
    {
    }

    void read()
    {
        static const RE2 assigns(
            R"(\\*['"]?\]?(?:[ \t]|\x1B\[[\d;]*m)*(?:=>|:=|[=:]|\xEF\xBC\x9A|\\u003[dD]|\.{3,} )(?:[ \t]|\x1B\[[\d;]*m)*)",
            RE2::Latin1);
        static const RE2 namedValue(R"(\\*['"]?,?\s+\\*['"]?value\\*['"]?: *|\\*",\\*"value\\*":)", RE2::Latin1);
        static const RE2 nextString(R"(\\*['"], *)");
        static const RE2 blanks(R"([ \t]+(?:\| *)?)");
        static const RE2 inPair(R"(['"], *'([^']*)'\))", RE2::Latin1);
        const bool isOption = m_name.starts_with('-');
        if (m_rest.starts_with("::") || m_rest.starts_with(" =="))
            return;
        if (takeFront(m_rest, namedValue) || takeFront(m_rest, assigns)) {
            readAssigned();
        } else if (Text value; takeFront(m_rest, inPair, &value)) {
            add(value);
        } else if ((isOption || isVariableName(m_name)) && takeFront(m_rest, nextString)) {
            while (!startsName() && takeQuoted() && takesSeveral() && takeFront(m_rest, comma())) {
            }
        } else if (isOption || (isVariableName(m_name) && m_name.find('_') != Text::npos)) {
            while (takeFront(m_rest, blanks) && !startsProse() && (takeQuoted() || takeBare()) && takesSeveral()) {
            }
        }
    }

private:
    static const RE2& comma()
    {
        static const RE2 pattern(R"([ \t]*,\s*)");
        return pattern;
    }

    /// vLLM's --api-key takes any number of keys.
    bool takesSeveral() const { return m_name.starts_with('-') && wordsOfName(m_name).ends_with("api_key"); }

    bool startsName() const
    {
        static const RE2 name(R"(\\*['"](?:-|[A-Z]+_[A-Z_]+\\*['"]))");
        Text ahead = m_rest;
        return takeFront(ahead, name);
    }

    /// As in "HF_TOKEN is not set"; or the next option, or the end of a command.
    bool startsProse() const
    {
        static const RE2 words(
            R"([-|&;<>#(`\x80-\xFF]|\d>|[A-Z]+_[A-Z_]+\b|(?:is|are|was|has|to|and|or|not|no|in|if|for|from|)"
            R"(with|must|should|can|will|env|environment|variable|option|argument|flag|set|unset|)"
            R"(found|missing|required|invalid|expired|failed|cannot|could|the|an?)(?:[\s.,:]|$))",
            RE2::Latin1);
        Text ahead = m_rest;
        return takeFront(ahead, words);
    }

    void readAssigned()
    {
        static const RE2 opens(R"((?:Secret\w*)?[\[(]\s*)");
        static const RE2 scheme(R"((?i)(?:bearer|basic|token|digest|apikey) +)");
        static const RE2 cookies(R"(([^\s'"=]+=[^'"\\\r\n]*))", RE2::Latin1);
        const bool spaced = *(m_rest.data() - 1) == ' ';
        if (Text value; wordsOfName(m_name).ends_with("cookie") && takeFront(m_rest, cookies, &value))
            return add(value);
        if (takeFront(m_rest, opens)) {
            while ((takeQuoted() || takeBare()) && takeFront(m_rest, comma())) {
            }
        } else if (!takeQuoted() && !(spaced && startsProse())) {
            takeFront(m_rest, scheme);
            takeBare();
        }
    }

    bool takeQuoted()
    {
        // The quotes are escaped in a JSON line, and the closing one is missing where the line was cut.
        static const RE2 quoted(
            R"re(b?(?:'((?:[^'\\\r\n]|\\.)*)'?|"((?:[^"\\\r\n]|\\.)*)"?|\\+['"]([^\\\r\n]*)(?:\\+['"])?))re",
            RE2::Latin1);
        static const RE2 closesOuterString(R"(['"](?:[,}\])\s]|$))");
        Text value;
        if (Text ahead = m_rest; takeFront(ahead, closesOuterString) || !takeFront(m_rest, quoted, &value))
            return false;
        for (const Text scheme : {"Bearer ", "Basic "})
            value.remove_prefix(value.starts_with(scheme) ? scheme.size() : 0);
        add(value);
        return true;
    }

    bool takeBare()
    {
        // Any character may stand in a shell's value. Elsewhere, punctuation ends it.
        static const RE2 inShell(R"(([^\s'"`\\\x00-\x1F]*[^\s'"`\\\x00-\x1F,;)\]}]))", RE2::Latin1);
        static const RE2 elsewhere(R"(([^\s'"`\\\x00-\x1F,;&(){}\[\]]+))", RE2::Latin1);
        static const RE2 code(R"((?:self|cls|args|os|config|kwargs)\..*)");
        Text value;
        if (!takeFront(m_rest, isVariableName(m_name) || m_name.starts_with('-') ? inShell : elsewhere, &value))
            return false;
        // A traceback quotes source lines, such as `token=token` or `token = sample(logits)`.
        const bool isCall = (m_rest.starts_with('(') || m_rest.starts_with('[')) && *(value.data() - 1) == ' ';
        if (!isCall && value != m_name && !isWhole(value, code))
            add(value);
        return true;
    }

    void add(Text value)
    {
        if (isSecretValue(m_says, value))
            m_spans.push_back({PrivateKind::Secret, value});
    }

    Text m_name;
    NameSays m_says;
    Text m_rest;
    std::vector<PrivateSpan>& m_spans;
};

/// Calls `take` with the last group that matched, for each match.
template <typename Take>
void forEachSecretMatch(Text text, const RE2& pattern, const Take& take)
{
    const re2::StringPiece all(text.data(), text.size());
    std::vector<re2::StringPiece> found(pattern.NumberOfCapturingGroups() + 1);
    for (std::size_t from = 0;
         pattern.Match(all, from, all.size(), RE2::UNANCHORED, found.data(), static_cast<int>(found.size()));) {
        const auto group = std::find_if(found.rbegin(), found.rend(), [](const auto& each) { return each.data(); });
        from = group->data() + group->size() - all.data();
        take(Text(group->data(), group->size()));
    }
}

void addNamedSecrets(Text text, std::vector<PrivateSpan>& spans)
{
    static const RE2 endOfName(
        R"((?i)(?:token|auth_?tokens|api_?tokens|access_?tokens|keys?(?:[_-]?id|_base)?|pass(?:w(?:or)?d|phrase)?|)"
        R"(pwd?|secrets?|cred(?:ential)?s?|auth(?:orization)?|cookie|(?:\b|_)(?:[as]k|pat|dsn)|)"
        R"(webhook(?:_url)?|(?-i:(?:TOKEN|KEY|SECRET|PASSWORD)_[A-Z0-9_]+))(?:_?\d+)?\b)",
        RE2::Latin1);
    constexpr std::size_t longestName = 100;
    constexpr std::size_t longestValue = 16384;
    const char* done = text.data();
    forEachSecretMatch(text, endOfName, [&](Text ending) {
        if (ending.data() < done)
            return;
        const std::size_t end = ending.data() + ending.size() - text.data();
        std::size_t start = end - ending.size();
        const auto inName = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
        while (start > 0 && end - start < longestName && inName(text[start - 1]))
            --start;
        if (start > 0 && text[start - 1] == '\\' && start < end - ending.size()) // The n of an escaped line break.
            ++start;
        if (text.substr(start).starts_with("---")) // A rule around a heading, and no option.
            start = text.find_first_not_of('-', start);
        const Text name = text.substr(start, end - start);
        if (const NameSays says = whatNameSays(name); says != NameSays::Nothing)
            SecretValues(name, says, text.substr(end, longestValue), spans).read();
        if (!spans.empty())
            done = spans.back().text.data() + spans.back().text.size();
    });
}

void addShapedSecrets(Text text, std::vector<PrivateSpan>& spans)
{
    static const RE2 shaped(
        R"(\b((?:hf_|api_org_)[A-Za-z0-9]{20,}|sk-[\w-]{16,}|[sr]k_live_\w{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|)"
        R"((?:glpat|nvapi|pypi|xox[abprs])-[\w-]{16,}|ms-[0-9a-f-]{36}|(?:AKIA|ASIA)[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,}|)"
        R"(AIza[\w-]{35}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*))"
        R"(|\bBearer ([\w.~+/=-]*[\dA-Z_-][\w.~+/=-]{4,}|[\w.~+/=-]{5,}\d))"
        R"(|<(?i:password|token|secret|api_?key)>([^\s<]+)<)"
        R"(|://[^\s/:@'"]*:([^\s/'"]+|\d*[^\d\s/'"][^\s@'"]*)@|https?://([\w-]{16,})@)"
        R"(|[?&](?i:key|sig|[\w-]*signature)=([^\s&'"\\]{6,}))"
        R"(|(?:hooks\.slack\.com/services|/bot/v2/hook)/([\w/-]+))"
        R"(|\b(?:sshpass|(?:docker|podman|helm registry) login[^\n]{0,100}?) -p ?['"]?([^\s'"\\]+))"
        R"(|\bcurl [^\n]{0,200}?(?:-u|--user)[ =]['"]?[^\s:]+:([^\s'"\\]+))"
        R"(|\b(?:wandb login|redis-cli[^\n]{0,60}? -a|obsutil config[^\n]{0,100}? -k)[ =]([^\s'"\\-][^\s'"\\]+))"
        R"(|\xE5\xAF\x86(?:\xE7\xA0\x81|\xE9\x92\xA5)(?:[:=]|\xEF\xBC\x9A) ?([!#-&(-\[\]-~]{4,}))", // 密码, 密钥
        RE2::Latin1);
    forEachSecretMatch(text, shaped, [&](Text value) {
        if (isSecretValue(NameSays::Secret, value))
            spans.push_back({PrivateKind::Secret, value});
    });
}

/// In a sentence, where only its mix of letters and digits tells a secret from the next word.
void addSecretsInProse(Text text, std::vector<PrivateSpan>& spans)
{
    static const RE2 prose(R"((?i)\b(?:(?:(?:api|access|secret) key|password)(?: \w+)?:? ['"]?([\w+=-][\w+/=-]{7,})|)"
                           R"(token(?: is)? ['"]?([\w+=-]{20,})))",
                           RE2::Latin1);
    static const RE2 mixed(R"(.*(?:[A-Za-z]\d|\d[A-Za-z]).*)");
    forEachSecretMatch(text, prose, [&](Text value) {
        if (isWhole(value, mixed))
            spans.push_back({PrivateKind::Secret, value});
    });
}

/// The lines of a private key, each of which may have a log's prefix. An excerpt may hold only its end.
void addPrivateKeys(Text text, std::vector<PrivateSpan>& spans)
{
    static const RE2 line(R"((?m)([A-Za-z0-9+/]{16,}=*|[A-Za-z0-9+/]+=+)(?:\\+n|\r?$|"| ?-----))", RE2::Latin1);
    constexpr Text mark = "PRIVATE KEY-----";
    constexpr std::size_t longestKey = 8192;
    std::size_t from = 0;
    for (std::size_t at = text.find(mark); at != Text::npos; at = text.find(mark, from)) {
        const std::size_t next = at + mark.size();
        const Text before = text.substr(from, at - from);
        const bool opens =
            before.substr(before.size() - std::min<std::size_t>(before.size(), 20)).find("BEGIN") != Text::npos;
        Text body = before.substr(before.size() - std::min(before.size(), longestKey));
        if (opens)
            body = text.substr(next, std::min(text.find(mark, next) - next, longestKey));
        if (opens || from == 0)
            forEachSecretMatch(body, line, [&](Text value) { spans.push_back({PrivateKind::Secret, value}); });
        from = next;
    }
}

} // namespace

std::vector<PrivateSpan> findSecrets(std::string_view text)
{
    std::vector<PrivateSpan> spans;
    addNamedSecrets(text, spans);
    addShapedSecrets(text, spans);
    addSecretsInProse(text, spans);
    addPrivateKeys(text, spans);
    return spans;
}

bool holdsSecret(std::string_view name, std::string_view value)
{
    return isSecretValue(whatNameSays(name), value);
}

} // namespace npulens

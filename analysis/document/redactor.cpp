#include "analysis/document/redactor.h"

#include "analysis/run/environment.h"
#include "analysis/run/types.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <QStringList>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>

namespace npulens
{
namespace
{

/// Names that say nothing of their owner, and would garble a report if they were replaced in every sentence.
bool isCommonWord(std::string_view value)
{
    static const RE2 common(
        R"((?i).{0,2}|\d{1,7}|root|users?|admin|ubuntu|ascend|vllm|sglang|torch|python|npu|cann|host|)"
        R"(node|master|main|server|worker|work(?:space)?|data|models?|logs?|tests?|app|run|graph|build|)"
        R"(empty|dummy|secret|password|token|default|prefill|decode|proxy|router)");
    return RE2::FullMatch({value.data(), value.size()}, common);
}

bool isWordAt(std::string_view text, std::size_t index)
{
    return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) && (text[index] & 0x80) == 0;
}

QString standInFor(PrivateKind kind, int number)
{
    constexpr std::array names{"token", "host", "address", "user", "prompt"};
    return QStringLiteral("<%1-%2>").arg(QLatin1String(names[indexOf(kind)])).arg(number);
}

} // namespace

QString hiddenCounts(const std::vector<HiddenValue>& values)
{
    const std::array<std::pair<QString, QString>, 5> forms{{{Tr::tr("%1 secret"), Tr::tr("%1 secrets")},
                                                            {Tr::tr("%1 host name"), Tr::tr("%1 host names")},
                                                            {Tr::tr("%1 address"), Tr::tr("%1 addresses")},
                                                            {Tr::tr("%1 user name"), Tr::tr("%1 user names")},
                                                            {Tr::tr("%1 prompt"), Tr::tr("%1 prompts")}}};
    QStringList parts;
    for (std::size_t kind = 0; kind < forms.size(); ++kind) {
        if (const auto count = std::ranges::count(values, idAt<PrivateKind>(kind), &HiddenValue::kind); count > 0)
            parts << counted(count, forms[kind].first, forms[kind].second);
    }
    return parts.isEmpty() ? QString() : Tr::tr("Hidden: %1").arg(parts.join(", "));
}

void Redactor::remember(PrivateKind kind, std::string_view value)
{
    if (m_known.contains(value))
        return;
    m_known.emplace(value, Known{kind, ++m_counts[indexOf(kind)]});
    constexpr std::size_t shortestDistinctPrompt = 16;
    if (kind == PrivateKind::Prompt ? value.size() >= shortestDistinctPrompt : !isCommonWord(value)) {
        m_words.emplace(value);
        m_wordLengths.insert(value.size());
    }
}

std::vector<std::string_view> Redactor::discover(std::string_view text)
{
    std::vector<PrivateSpan> found = findSecrets(text);
    if (m_hiding == Hiding::Everything)
        std::ranges::copy(findIdentities(text), std::back_inserter(found));
    std::vector<std::string_view> spans;
    for (const auto& [kind, value] : found) {
        if (!m_kept.contains(QString::fromUtf8(value.data(), std::ssize(value)))) {
            remember(kind, value);
            spans.push_back(value);
        }
    }
    return spans;
}

void Redactor::addKnownWords(std::string_view text, std::vector<std::string_view>& spans) const
{
    for (std::size_t start = 0; start < text.size() && !m_words.empty(); ++start) {
        if (start > 0 && isWordAt(text, start - 1) && isWordAt(text, start))
            continue;
        for (const std::size_t length : m_wordLengths) {
            if (start + length > text.size())
                break;
            const bool endsInWord = isWordAt(text, start + length - 1) && isWordAt(text, start + length);
            if (!endsInWord && m_words.contains(text.substr(start, length)))
                spans.push_back(text.substr(start, length));
        }
    }
}

void Redactor::learn(const QString& text)
{
    discover(text.toStdString());
}

void Redactor::learn(const Environment& environment)
{
    for (const auto& [product, version] : environment.versions)
        m_kept.insert(version);
    for (const auto* values : {&environment.variables, &environment.settings}) {
        for (const auto& [name, value] : *values)
            learn(name + '=' + value);
    }
}

void Redactor::learnHost(const QString& name)
{
    if (m_hiding == Hiding::Everything && !name.isEmpty())
        remember(PrivateKind::Host, name.toStdString());
}

QString Redactor::redacted(const QString& text)
{
    const std::string bytes = text.toStdString();
    std::vector<std::string_view> spans = discover(bytes);
    addKnownWords(bytes, spans);
    if (spans.empty())
        return text;
    std::ranges::sort(spans, {}, [](std::string_view span) { return std::pair(span.data(), -std::ssize(span)); });

    QString result;
    const char* done = bytes.data();
    for (const std::string_view span : spans) {
        if (span.data() >= done) {
            Known& known = m_known.find(span)->second;
            known.used = true;
            result += QString::fromUtf8(done, span.data() - done) + standInFor(known.kind, known.number);
        }
        done = std::max(done, span.data() + span.size());
    }
    return result + QString::fromUtf8(done, bytes.data() + bytes.size() - done);
}

std::vector<HiddenValue> Redactor::hidden() const
{
    std::map<std::pair<PrivateKind, int>, HiddenValue> ordered;
    for (const auto& [value, known] : m_known) {
        if (known.used)
            ordered[{known.kind, known.number}] = {known.kind, standInFor(known.kind, known.number),
                                                   QString::fromStdString(value)};
    }
    std::vector<HiddenValue> values;
    values.reserve(ordered.size());
    for (const auto& [place, value] : ordered)
        values.push_back(value);
    return values;
}

std::int64_t SecretMask::apply(QByteArray& lines)
{
    constexpr std::size_t mostRemembered = 64; // Each costs a search of all the text.
    constexpr std::size_t shortestDistinct = 8;
    char* const start = lines.data();
    std::int64_t count = 0;
    const auto overwrite = [&](qsizetype at, qsizetype size) {
        count += start[at] != '*' ? 1 : 0;
        std::fill_n(start + at, size, '*');
    };
    const std::vector<PrivateSpan> spans = findSecrets({start, static_cast<std::size_t>(lines.size())});
    for (const PrivateSpan& span : spans) {
        // One that may be a plain word could stand in any message.
        const bool distinct =
            span.text.size() >= shortestDistinct && span.text.find_first_of("0123456789") != std::string_view::npos;
        if (distinct && m_seen.size() < mostRemembered)
            m_seen.emplace(span.text.data(), std::ssize(span.text));
    }
    for (const PrivateSpan& span : spans)
        overwrite(span.text.data() - start, std::ssize(span.text));
    for (const QByteArray& secret : m_seen) {
        for (qsizetype at = lines.indexOf(secret); at >= 0; at = lines.indexOf(secret, at + secret.size()))
            overwrite(at, secret.size());
    }
    return count;
}

void changeStrings(nlohmann::json& root, const std::function<void(QString&)>& change)
{
    std::vector<nlohmann::json*> waiting{&root};
    while (!waiting.empty()) {
        nlohmann::json& value = *waiting.back();
        waiting.pop_back();
        if (value.is_structured()) {
            for (nlohmann::json& child : value)
                waiting.push_back(&child);
        } else if (value.is_string()) {
            QString text = QString::fromStdString(value.get_ref<const std::string&>());
            change(text);
            value = text.toStdString();
        }
    }
}

void hideSecrets(nlohmann::json& root)
{
    Redactor redactor(Hiding::Secrets);
    changeStrings(root, [&](const QString& text) { redactor.learn(text); });
    changeStrings(root, [&](QString& text) { text = redactor.redacted(text); });
}

void hideSecrets(Environment& environment)
{
    Redactor redactor(Hiding::Secrets);
    for (auto* values : {&environment.variables, &environment.settings}) {
        for (auto& [name, value] : *values)
            value = holdsSecret(name.toStdString(), value.toStdString()) ? "<hidden>" : redactor.redacted(value);
    }
}

} // namespace npulens

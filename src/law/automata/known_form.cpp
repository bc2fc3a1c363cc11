// Finds the known form, if any, whose own automaton equals the proved one.
#include <algorithm>

#include "law/automata/forms.hpp"
#include "law/automata/printing.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::size_t max_exceptions = 3;
constexpr std::int64_t largest_exception = 16;
constexpr int samples_of_each_kind = 12;

struct Sample {
    Bindings point;
    Integer code;
};

/// Some points that are too large to be exceptions, half of them losing: most forms fail on these.
std::vector<Sample> samples_of(const Answers& answers, ClaimKind kind) {
    Random random(0);
    const Relation losing = answers.where(0);
    const auto is_large = [](const auto& entry) { return entry.second > largest_exception; };
    std::vector<Sample> samples;
    for (const Relation& where : {losing, answers.domain - losing}) {
        for (int i = 0; i < samples_of_each_kind; ++i) {
            const auto point = random_point(where, answers.variables, random, 14);
            if (!point || std::ranges::none_of(point->values_container(), is_large)) continue;
            if (const std::optional<Integer> value = answers.value(*point)) {
                samples.push_back({*point, claim_code(kind, *value)});
            }
        }
    }
    return samples;
}

/// Lines that answer for a few small numbers, if those are all that a form gets wrong.
std::optional<Block> exception_lines(const Answers& answers, ClaimKind kind,
                                     const Relation& wrong) {
    if (answers.variables.size() != 1) return std::nullopt;
    const std::optional<Integer> most = arithmetic::largest(wrong);
    if (!most || *most > largest_exception) return std::nullopt;
    const std::string& name = answers.variables[0];
    Block lines;
    for (std::int64_t number = 0; number <= *most; ++number) {
        const Bindings point{{name, number}};
        const std::optional<Integer> value = answers.value(point);
        if (!value || !wrong.holds(point)) continue;
        lines.push_back(if_then(eq(var(name), number), {return_(answer(kind, *value))}));
    }
    if (lines.empty() || lines.size() > max_exceptions) return std::nullopt;
    return lines;
}

std::optional<Relation> errors_of(const Form& form, const Answers& answers, ClaimKind kind,
                                  Translator& translator) {
    try {
        return answers.differences(translator, kind, form.formula());
    } catch (const Unsupported&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Block> known_form(const Answers& answers, Translator& translator) {
    const ClaimKind kind = answers.kind();
    const std::vector<Sample> samples = samples_of(answers, kind);
    std::optional<Block> with_exceptions;
    for (const Form& form : candidate_forms(translator.numeration(), kind, answers.variables)) {
        const auto fits = [&](const Sample& each) { return form.at(each.point) == each.code; };
        if (!std::ranges::all_of(samples, fits)) continue;
        const std::optional<Relation> wrong = errors_of(form, answers, kind, translator);
        if (!wrong) continue;
        Block body = form.body(answers.variables);
        if (wrong->is_empty()) return body;
        if (with_exceptions) continue;
        with_exceptions = exception_lines(answers, kind, *wrong);
        if (with_exceptions)
            with_exceptions->insert(with_exceptions->end(), body.begin(), body.end());
    }
    return with_exceptions;
}

}  // namespace grundy::app::automata

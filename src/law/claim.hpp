// What a law says: a function `claim_...`, as typed data. It is text only when printed.
#pragma once

#include "law/question.hpp"
#include "term/interpreter.hpp"

namespace grundy::app {

/// Each kind's value is coded as an integer: 0 or 1 for `wins`, the Outcome (loss 0, draw 1, win 2)
/// for `outcome`, and itself for the others.
enum class ClaimKind : std::uint8_t { wins, outcome, grundy, score };

std::string_view to_string(ClaimKind kind);

/// Nothing if the evaluation lacks it.
std::optional<Integer> coded_value(ClaimKind kind, const Evaluation& evaluation);
/// What a claim of this kind returns for that code: a bool, a word or a number.
Term returned_value(ClaimKind kind, const Integer& code);

/// Once printed, it is plain Python that can be pasted into the rules file: parameters are read as
/// globals. `arguments` are names of the position or of `start`, and perhaps "mover".
struct Claim {
    ClaimKind kind = ClaimKind::wins;
    std::vector<std::string> arguments;
    /// Helpers, and last `claim_<kind>`. Empty for a claim that is written in the rules file.
    Module module;

    /// Variables of `body` such as `a[0]` become items of `a`.
    static Claim of(ClaimKind kind, std::vector<std::string> arguments, Block body,
                    Module helpers = {});

    [[nodiscard]] bool is_in_rules() const { return module.empty(); }
    [[nodiscard]] std::string function() const { return "claim_" + std::string(to_string(kind)); }
    /// Empty if it is in the rules.
    [[nodiscard]] std::string source() const;
    /// The same module, with the claim as a helper. The helper's name is new, and is last.
    [[nodiscard]] Module as_helper(const std::string& name) const;

    bool operator==(const Claim&) const = default;
};

/// Runs a claim that is not in the rules. One thread may use it at a time.
class ClaimFunction {
public:
    /// Calls give `names`. The dict `known` has the other arguments and the parameters.
    ClaimFunction(const Claim& claim, const std::vector<std::string>& names, const Value& known);
    /// For the points of the question.
    ClaimFunction(const Claim& claim, const LawQuestion& question);

    /// The coded value; nothing where Python would raise an error, or would take too long.
    std::optional<Integer> operator()(std::span<const Datum> values);

    void limit_steps(std::int64_t max_steps) { interpreter_.limit_steps(max_steps); }

private:
    ClaimKind kind_;
    Interpreter interpreter_;
    Datum::Items arguments_;
    /// Pairs of a place among the arguments or globals, and a place among the names.
    std::vector<std::pair<std::size_t, std::size_t>> given_arguments_, given_globals_;
};

/// The file's parameters, the question's fixed names, and `mover`.
Value known_values(const LawQuestion& question);

/// A point of a question, and what a search found there.
struct SearchedPoint {
    Case point;
    Evaluation evaluation;
};

/// The first at which the claim is wrong or fails, or null.
const SearchedPoint* first_error(const LawQuestion& question, const Claim& claim,
                                 std::span<const SearchedPoint> rows);

}  // namespace grundy::app

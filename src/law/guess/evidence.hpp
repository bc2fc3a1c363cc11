// Rows to fit a formula to, and larger ones that it must then survive.
#pragma once

#include "law/guess/formula.hpp"
#include "law/guess/table.hpp"

namespace grundy::app::guess {

/// Each level of rows lies farther out than the one before, and shares no point with it.
enum class Level : std::uint8_t { fit, test, far };
inline constexpr std::array all_levels{Level::fit, Level::test, Level::far};

/// One way to fit a formula. It is called again each time that a test has found errors.
using Attempt = std::function<std::optional<Formula>()>;

/// The values of one kind of claim over some names. Copies share their rows and what they learn.
class Evidence {
public:
    using RowSource = std::function<Rows(Level)>;
    struct Source {
        /// Called once for each level, when it is first needed.
        RowSource rows;
        /// Whether the levels that were asked for hold the whole domain.
        std::function<bool()> is_complete = [] { return false; };
        std::function<void()> check_deadline = [] {};
    };

    /// A point has a value for each span. The names among `parameters` set the rules; play goes
    /// along the others.
    Evidence(ClaimKind kind, std::vector<Span> spans, const std::vector<std::string>& parameters,
             Source source);

    [[nodiscard]] ClaimKind kind() const;
    /// Whether the values are numbers, and not codes of outcomes.
    [[nodiscard]] bool is_numeric() const;
    [[nodiscard]] const std::vector<Span>& spans() const;
    [[nodiscard]] const std::vector<std::string>& names() const;
    [[nodiscard]] const std::vector<std::string>& parameters() const;
    [[nodiscard]] bool is_complete() const;
    void check_deadline() const;

    [[nodiscard]] const Rows& rows(Level level) const;
    /// Whether `rows` has been asked for it.
    [[nodiscard]] bool has_rows(Level level) const;
    /// The rows, for a learner: tests must then go beyond that level.
    const Rows& learn_from(Level level);
    /// About `size` rows: the latest that some formula got wrong, and then a fixed spread of the
    /// first level in which rare values are common. It is valid while the evidence is.
    const Table& table(std::size_t size);
    /// Adds a row to the first level, as one that a formula got wrong.
    void add_counterexample(const Case& point, std::int64_t value);

    /// Lets features call these functions. The learners put them among a formula's helpers.
    void add_helpers(const Module& helpers);
    [[nodiscard]] const Module& helpers() const;

    /// Evidence over other names, of which those that are parameters here still are.
    [[nodiscard]] Evidence derived(ClaimKind kind, std::vector<Span> spans, RowSource rows) const;
    /// The rows at which the condition holds.
    [[nodiscard]] Evidence where(const Term& condition) const;
    /// The same values over integers `names`, one for each feature; `with_definitions` leads back.
    /// Equal rows of a level are merged. Nothing if the features do not determine the values of
    /// the first level, or fail there.
    [[nodiscard]] std::optional<Evidence> over(const Features& features,
                                               const std::vector<std::string>& names) const;

    /// Whether it is right on the fitted rows, and on enough rows that nothing has learnt from. Its
    /// errors go into later tables, but never those of the last level.
    bool survives(const Formula& formula);
    /// Fits and tests by turns, a few times, until a formula survives.
    std::optional<Formula> refined(const Attempt& attempt);
    /// A formula that survives, from the `tries` attempts whose first fits are the cheapest. One
    /// that costs at most `neat` is tested at once, without waiting for the other attempts.
    std::optional<Formula> best(const std::vector<Attempt>& attempts, int neat = 8, int tries = 3);

private:
    std::optional<Formula> refined(const Attempt& attempt, std::optional<Formula> formula);

    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace grundy::app::guess

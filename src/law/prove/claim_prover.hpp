// One claim of a file: the attempts to refute it and to prove it, cheapest first.
#pragma once

#include "law/law.hpp"
#include "law/prove/replay.hpp"
#include "law/prove/search_work.hpp"

namespace grundy::app::prove {

/// The gravest first.
enum class Status : std::uint8_t { refuted, checked, proved };

struct Verdict {
    Status status = Status::checked;
    std::string account = "Not proved: the time limit was reached.";
    std::optional<Mismatch> mismatch = {};  ///< if refuted
    std::string law = {};                   ///< the text of a proved law that it rests on
    Certificate certificate = {};
};

/// Its members are called in their order. They stop at the question's deadline, and throw BadInput
/// if the rules or the claim fail somewhere in the domain.
class ClaimProver {
public:
    /// `others` are the file's other claims, which may carry an induction that this one cannot.
    ClaimProver(LawQuestion question, Claim claim, std::vector<Claim> others, SearchWork work = {});

    /// `wants_certificate` prefers a proof that has one.
    void decide(bool wants_certificate);
    /// Whether the game's own law could settle it.
    [[nodiscard]] bool wants_law() const;
    /// These two take a law that is proved for the same question.
    void accept_if_pasted(const std::string& source, const std::string& account,
                          const Certificate& certificate);
    void compare_with(const Law& law);
    /// The longest search, for a claim that nothing else has settled.
    void finish();

    [[nodiscard]] const Claim& claim() const { return claim_; }
    [[nodiscard]] const Verdict& verdict() const { return verdict_; }
    [[nodiscard]] const Replay& replay() const { return replay_; }

private:
    using Decider = std::function<Decision(const LawQuestion&, const Claim&)>;

    [[nodiscard]] bool is_open() const { return verdict_.status == Status::checked; }
    void search(Work work);
    void refute_by(std::optional<Mismatch> mismatch);
    void follow_up(Value suspect);
    void deduce_from(const Law& law);
    /// The same question for one item, where `start` only splits a list into its items.
    [[nodiscard]] std::optional<LawQuestion> about_an_item() const;

    /// A suspect of `subject_` as one of the question.
    [[nodiscard]] Value as_start(Value suspect) const;

    // These are about `subject_`, and tell whether no further method need be tried.
    bool try_methods(bool wants_certificate);
    bool try_decider(const Decider& decide_by);
    bool try_induction(const Conjecture& conjecture);
    bool try_guessed_wholes();
    bool accept(const Law& law);

    LawQuestion question_;
    LawQuestion subject_;  ///< the question, or the same for one item
    bool is_of_an_item_ = false;
    Claim claim_;
    std::vector<Claim> others_;
    SearchWork work_;
    Replay replay_;
    Verdict verdict_;
    bool can_be_proved_ = false;
    bool is_disproved_ = false;  ///< by a decider, though perhaps too far out to be replayed
    std::vector<Value> suspects_;
};

}  // namespace grundy::app::prove

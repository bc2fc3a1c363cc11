#include "engine/partizan_sums.hpp"

#include "grundy/partizan/graph_values.hpp"
#include "grundy/partizan/sum_outcome.hpp"

namespace grundy::app {
namespace {

class SumsOfForms final : public PartizanSums {
public:
    SumsOfForms(detail::Graph& graph, Budget& budget) : values_(graph, forms_, false) {
        forms_.set_budget(&budget);
        forms_.set_step_listener([&graph](std::size_t steps) { graph.count_steps(steps); });
    }

    std::optional<Outcome> outcome(std::span<const detail::PositionId> parts,
                                   Player mover) override {
        if (given_up_) return std::nullopt;
        try {
            std::vector<detail::FormId> forms;
            forms.reserve(parts.size());
            for (const detail::PositionId part : parts) forms.push_back(values_.value(part));
            return referee_.wins(forms, mover) ? Outcome::win : Outcome::loss;
        } catch (const detail::NotAShortGame&) {
        } catch (const ValueTooLarge&) {
        }
        given_up_ = true;  // the search of this sum will cover those that follow it
        return std::nullopt;
    }

    [[nodiscard]] bool has_value(detail::PositionId part) const override {
        return !given_up_ && values_.has_value(part);
    }

    [[nodiscard]] std::uint64_t positions() const override { return values_.positions(); }

private:
    detail::FormAlgebra forms_;
    detail::GraphValues values_;
    detail::SumOutcomes referee_{forms_};
    bool given_up_ = false;
};

}  // namespace

std::unique_ptr<PartizanSums> partizan_sums(detail::Graph& graph, Budget& budget) {
    return std::make_unique<SumsOfForms>(graph, budget);
}

}  // namespace grundy::app

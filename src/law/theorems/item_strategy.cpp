#include "law/theorems/item_strategy.hpp"

#include <algorithm>
#include <unordered_set>

namespace grundy::app::theorems {
namespace {

class ItemStrategy final : public Strategy {
public:
    ItemStrategy(std::string list, std::vector<Edit> layouts, bool zero_is_nothing, Summand values,
                 std::optional<Summand> misere)
        : list_(std::move(list)),
          layouts_(std::move(layouts)),
          zero_is_nothing_(zero_is_nothing),
          values_(std::move(values)),
          misere_(std::move(misere)) {}

    std::optional<std::vector<Value>> move_to(const Value& position, Player /*mover*/,
                                              const Integer& value,
                                              const Value& parameters) const override {
        ListEvaluator list(list_, position.at(0), parameters);
        ClaimFunction value_of(values_.claim, values_.names, parameters);
        std::vector<Integer> values;
        values.reserve(list.items().size());
        for (const Datum& item : list.items()) {
            const std::optional<Integer> own = value_of({&item, 1});
            if (!own) return std::nullopt;
            values.push_back(*own);
        }
        std::optional<std::vector<Value>> found;
        std::unordered_set<Integer> tried;
        const auto goes_on = [&](const Summand& law, std::size_t place, const Integer& wanted) {
            const Datum& item = list.items()[place];
            if (!tried.insert(item.integer()).second) return true;
            const auto parts = law.move_to(Value::tuple({item.value()}), wanted, parameters);
            if (parts) found = put_back(list, place, *parts);
            return !found;
        };
        if (misere_ && std::ranges::count(values, 0) == std::ssize(values)) {
            // An item of value 0 that has a move has one to 1, which wins that item in misère play.
            for (std::size_t place = 0; place < values.size() && goes_on(*misere_, place, 0);) {
                ++place;
            }
            return found;
        }
        // In misère play, a move that leaves no value above 1 must leave an odd number of ones.
        const auto large = std::ranges::count_if(values, [](const Integer& x) { return x > 1; });
        const bool is_ending = misere_ && large <= 1;
        for_each_way_to(values, is_ending ? 1 : value, [&](std::size_t place, const Integer& to) {
            const bool leaves_large = is_ending && (to > 1 || (large == 1 && values[place] <= 1));
            return leaves_large || (misere_ && to > values[place]) || goes_on(values_, place, to);
        });
        return found;
    }

    Value saved(TermWriter& writer) const override {
        return Value::tuple({"items", list_, written_edits(writer, layouts_), zero_is_nothing_,
                             values_.saved(writer), misere_ ? misere_->saved(writer) : Value()});
    }

private:
    [[nodiscard]] std::optional<std::vector<Value>> put_back(ListEvaluator& list, std::size_t place,
                                                             std::vector<Value> parts) const {
        if (zero_is_nothing_ && parts.at(0).at(0) == Value(0)) parts.clear();
        const auto layout = std::ranges::find(layouts_, std::ssize(parts) - 1, &Edit::growth);
        if (layout == layouts_.end()) return std::nullopt;
        list.set(each_place, static_cast<std::int64_t>(place));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            list.set(part_name(i), Integer::of(parts[i].at(0)));
        }
        return std::vector{Value::tuple({list.edited(*layout)})};
    }

    std::string list_;
    std::vector<Edit> layouts_;
    bool zero_is_nothing_;
    Summand values_;
    std::optional<Summand> misere_;
};

}  // namespace

std::shared_ptr<const Strategy> item_strategy(const std::string& list, const ItemGame& game,
                                              const Law& values, const std::optional<Law>& misere) {
    const auto summand = [&](const Law& law) {
        return Summand{{game.item()}, law.claim, law.strategy};
    };
    return std::make_shared<ItemStrategy>(list, game.layouts, game.zero_is_nothing, summand(values),
                                          misere ? std::optional(summand(*misere)) : std::nullopt);
}

std::shared_ptr<const Strategy> restore_items(const TermReader& reader, const Value& saved) {
    std::optional<Summand> misere;
    if (!saved.at(5).is_none()) misere = Summand::restored(reader, saved.at(5));
    return std::make_shared<ItemStrategy>(
        saved.at(1).text(), read_edits(reader, saved.at(2)), saved.at(3).boolean(),
        Summand::restored(reader, saved.at(4)), std::move(misere));
}

}  // namespace grundy::app::theorems

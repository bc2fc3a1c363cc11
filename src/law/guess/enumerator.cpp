#include "law/guess/enumerator.hpp"

#include "grundy/core/id_table.hpp"
#include "law/guess/operators.hpp"

namespace grundy::app::guess {
namespace {

constexpr int max_term_cost = 13;
constexpr std::size_t max_kept_entries = std::size_t{1} << 22;

}  // namespace

struct TermEnumerator::Summary {
    std::uint64_t hash = 0;
    std::int64_t least = max_operand;
    std::int64_t greatest = -max_operand;
};

TermEnumerator::TermEnumerator(const Table& table, const Features& leaves, Grammar grammar,
                               std::int64_t max_terms)
    : grammar_(std::move(grammar)),
      rows_(table.size()),
      max_terms_(max_terms),
      capacity_(static_cast<Id>(std::min<std::size_t>(max_terms, max_kept_entries / rows_))),
      columns_(new std::int64_t[(capacity_ + 1) * rows_]),
      slots_(std::bit_ceil(2 * std::size_t{capacity_} + 2)) {
    for (const Feature& leaf : leaves) {
        if (const Column* const values = table.column(leaf.term)) {
            leaves_.emplace_back(leaf, *values);
        }
    }
    for (const std::int64_t constant : grammar_.constants) {
        leaves_.emplace_back(Feature{constant, 1}, Column(rows_, constant));
    }
    nodes_.reserve(capacity_ + 1);
    weights_.resize(rows_);
    for (std::size_t i = 0; i < rows_; ++i) weights_[i] = detail::mix_hash(0, i) | 1;
}

void TermEnumerator::run(const std::function<bool(Id)>& visit) {
    visit_ = &visit;
    first_of_cost_ = {0};
    for (int cost = 1; cost <= max_term_cost; ++cost) {
        first_of_cost_.push_back(size_);
        if (!add_leaves(cost) || !add_unary(cost)) return;
        for (int right_cost = 1; right_cost < cost - 1; ++right_cost) {
            for (const Binary op : grammar_.binary) {
                if (!add_binary(op, cost - 1 - right_cost, right_cost)) return;
            }
        }
    }
}

/// Writes the next column.
template <class Entry>
[[gnu::always_inline]] inline TermEnumerator::Summary TermEnumerator::filled(const Entry& entry) {
    std::int64_t* const out = columns_.get() + size_ * rows_;
    const std::uint64_t* const weights = weights_.data();
    Summary summary;
    for (std::size_t i = 0, rows = rows_; i < rows; ++i) {
        const std::int64_t value = entry(i);
        out[i] = value;
        summary.hash += static_cast<std::uint64_t>(value) * weights[i];
        summary.least = value < summary.least ? value : summary.least;
        summary.greatest = value > summary.greatest ? value : summary.greatest;
    }
    return summary;
}

template <Unary op>
TermEnumerator::Summary TermEnumerator::unary_column(Id operand) {
    const std::int64_t* const x = column(operand).data();
    return filled([x](std::size_t i) { return value_of(op, x[i]); });
}

template <Binary op>
TermEnumerator::Summary TermEnumerator::binary_column(Id left, Id right) {
    const std::int64_t* const a = column(left).data();
    const std::int64_t* const b = column(right).data();
    return filled([a, b](std::size_t i) { return value_of(op, a[i], b[i]); });
}

bool TermEnumerator::add_leaves(int cost) {
    for (Id place = 0; place < leaves_.size(); ++place) {
        if (std::max(leaves_[place].first.cost, 1) != cost) continue;
        const Column& values = leaves_[place].second;
        const Node node{Arity::leaf, 0, static_cast<std::int16_t>(cost), place, 0};
        if (!offer(node, filled([&](std::size_t i) { return values[i]; }))) return false;
    }
    return true;
}

bool TermEnumerator::add_unary(int cost) {
    static constexpr auto kernels = []<std::size_t... ops>(std::index_sequence<ops...>) {
        return std::array{&TermEnumerator::unary_column<static_cast<Unary>(ops)>...};
    }
    (std::make_index_sequence<static_cast<std::size_t>(Unary::bit_count) + 1>());
    for (const Unary op : grammar_.unary) {
        const auto code = static_cast<std::uint8_t>(op);
        for (Id operand = first_of_cost_[cost - 1]; operand < first_of_cost_[cost]; ++operand) {
            if (least(operand) < least_operand(op)) continue;
            const Node node{Arity::unary, code, static_cast<std::int16_t>(cost), operand, 0};
            if (!offer(node, (this->*kernels[code])(operand))) return false;
        }
    }
    return true;
}

bool TermEnumerator::add_binary(Binary op, int left_cost, int right_cost) {
    static constexpr auto kernels = []<std::size_t... ops>(std::index_sequence<ops...>) {
        return std::array{&TermEnumerator::binary_column<static_cast<Binary>(ops)>...};
    }
    (std::make_index_sequence<static_cast<std::size_t>(Binary::gcd) + 1>());
    if (is_commutative(op) && left_cost < right_cost) return true;
    const bool is_triangle = is_commutative(op) && left_cost == right_cost;
    const auto code = static_cast<std::uint8_t>(op);
    const auto cost = static_cast<std::int16_t>(left_cost + right_cost + 1);
    for (Id right = first_of_cost_[right_cost]; right < first_of_cost_[right_cost + 1]; ++right) {
        if (least(right) < least_operand(op)) continue;
        const Id end = is_triangle ? right + 1 : first_of_cost_[left_cost + 1];
        for (Id left = first_of_cost_[left_cost]; left < end; ++left) {
            const Node node{Arity::binary, code, cost, left, right};
            if (!offer(node, (this->*kernels[code])(left, right))) return false;
        }
    }
    return true;
}

bool TermEnumerator::offer(Node node, const Summary& summary) {
    if (tried_ == max_terms_) return false;
    ++tried_;
    const bool is_constant = node.arity != Arity::leaf && summary.least == summary.greatest;
    if (is_constant || summary.greatest > max_operand || summary.least < -max_operand) return true;
    // Two columns with one hash would only cost a candidate, so they are not compared.
    Slot& slot = slots_[slot_of(summary.hash)];
    if (slot.is_used) return true;
    node.least = summary.least;
    nodes_.push_back(node);
    const bool goes_on = (*visit_)(size_);
    if (size_ < capacity_) {
        slot = {summary.hash, size_++, true};
    } else {
        nodes_.pop_back();
    }
    return goes_on;
}

std::size_t TermEnumerator::slot_of(std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = (hash >> 36) & mask;
    while (slots_[place].is_used && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
}

std::uint64_t TermEnumerator::hash(std::span<const std::int64_t> values) const {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < rows_; ++i) {
        sum += static_cast<std::uint64_t>(values[i]) * weights_[i];
    }
    return sum;
}

std::optional<TermEnumerator::Id> TermEnumerator::with_hash(std::uint64_t hash) const {
    const Slot& slot = slots_[slot_of(hash)];
    return slot.is_used ? std::optional(slot.id) : std::nullopt;
}

Feature TermEnumerator::feature(Id id) const {
    const Node& node = nodes_[id];
    if (node.arity == Arity::leaf) return leaves_[node.left].first;
    const Term left = feature(node.left).term;
    if (node.arity == Arity::unary) return {term_of(static_cast<Unary>(node.op), left), node.cost};
    return {term_of(static_cast<Binary>(node.op), left, feature(node.right).term), node.cost};
}

}  // namespace grundy::app::guess

// Enumerates terms bottom-up, the cheapest first, and keeps one for each column of values.
#pragma once

#include <span>

#include "law/guess/formula.hpp"
#include "law/guess/grammar.hpp"
#include "law/guess/table.hpp"

namespace grundy::app::guess {

/// A term is a number and a column until `feature` is asked for it. Terms that are constant on the
/// table, or pass `max_operand` there, are left out.
class TermEnumerator {
public:
    using Id = std::uint32_t;

    /// Requires a table that has rows. Leaves that fail on it are left out.
    TermEnumerator(const Table& table, const Features& leaves, Grammar grammar,
                   std::int64_t max_terms);

    /// Visits each new term, until `visit` returns false or `max_terms` have been tried. Call it
    /// once. Time O(rows) a term. Once 32 MB are kept, an Id is valid only during its visit.
    void run(const std::function<bool(Id)>& visit);

    [[nodiscard]] const Grammar& grammar() const { return grammar_; }
    /// The terms kept are those below this.
    [[nodiscard]] Id size() const { return size_; }
    [[nodiscard]] std::int64_t tried() const { return tried_; }
    [[nodiscard]] std::span<const std::int64_t> column(Id id) const {
        return {columns_.get() + id * rows_, rows_};
    }
    [[nodiscard]] std::int64_t least(Id id) const { return nodes_[id].least; }
    [[nodiscard]] int cost(Id id) const { return nodes_[id].cost; }
    [[nodiscard]] Feature feature(Id id) const;

    /// It is linear: the hash of a sum of columns is the sum of their hashes.
    [[nodiscard]] std::uint64_t hash(std::span<const std::int64_t> values) const;
    /// A term that is kept.
    [[nodiscard]] std::optional<Id> with_hash(std::uint64_t hash) const;

private:
    enum class Arity : std::uint8_t { leaf, unary, binary };
    struct Node {
        Arity arity;
        std::uint8_t op;
        std::int16_t cost;
        Id left, right;  ///< a leaf has its place among the leaves
        std::int64_t least = 0;
    };
    struct Slot {
        std::uint64_t hash;
        Id id;
        bool is_used;
    };
    struct Summary;

    // Each is false once the enumeration has ended.
    bool add_leaves(int cost);
    bool add_unary(int cost);
    bool add_binary(Binary op, int left_cost, int right_cost);
    bool offer(Node node, const Summary& summary);

    template <class Entry>
    Summary filled(const Entry& entry);
    template <Unary op>
    Summary unary_column(Id operand);
    template <Binary op>
    Summary binary_column(Id left, Id right);
    [[nodiscard]] std::size_t slot_of(std::uint64_t hash) const;

    Grammar grammar_;
    std::vector<std::pair<Feature, Column>> leaves_;
    std::size_t rows_;
    std::int64_t max_terms_;
    std::int64_t tried_ = 0;
    Id capacity_;
    Id size_ = 0;
    std::vector<Id> first_of_cost_;
    std::vector<Node> nodes_;
    std::unique_ptr<std::int64_t[]> columns_;
    std::vector<std::uint64_t> weights_;
    std::vector<Slot> slots_;
    const std::function<bool(Id)>* visit_ = nullptr;
};

}  // namespace grundy::app::guess

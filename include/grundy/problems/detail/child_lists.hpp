// The children of each vertex of a tree that is given by its parents, in any order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace grundy::problems::detail {

/// Vertex 0 is the root. It is nobody's child, so 0 also stands for "no vertex".
class ChildLists {
public:
    /// Time O(n). `parent[0]` is ignored. Throws std::invalid_argument for a parent out of range.
    template <class Column>
    explicit ChildLists(const Column& parent) : links_(parent.size()) {
        const auto parent_of = [&](std::size_t v) { return static_cast<std::size_t>(parent[v]); };
        bool parents_first = true;
        for (std::size_t v = 1; v < links_.size(); ++v) {
            if (parent_of(v) >= links_.size()) throw std::invalid_argument("no such parent");
            parents_first &= parent_of(v) < v;
        }
        if (parents_first) {
            for (std::size_t v = links_.size(); v-- > 1;) attach(v, parent_of(v));
            return;
        }
        // Attach each vertex once all its children are. Those on a cycle wait for ever.
        std::vector<std::uint32_t> waiting(links_.size(), 1);
        for (std::size_t v = 1; v < links_.size(); ++v) ++waiting[parent_of(v)];
        for (std::size_t start = 1; start < links_.size(); ++start) {
            for (std::size_t v = start; v != 0 && --waiting[v] == 0; v = parent_of(v)) {
                attach(v, parent_of(v));
            }
        }
        for (std::size_t v = 1; v < links_.size() && !on_cycle_; ++v) {
            if (waiting[v] != 0) on_cycle_ = v;
        }
    }

    /// The least vertex that is its own ancestor. If there is one, the lists mean nothing.
    [[nodiscard]] std::optional<std::size_t> on_cycle() const { return on_cycle_; }

    /// The child with the largest subtree. It heads the list.
    [[nodiscard]] std::uint32_t heaviest_child(std::uint32_t v) const { return links_[v].child; }
    [[nodiscard]] std::uint32_t next_sibling(std::uint32_t v) const { return links_[v].sibling; }

private:
    struct Links {
        std::uint32_t child = 0;
        std::uint32_t sibling = 0;
        std::uint32_t descendants = 0;
    };

    void attach(std::size_t vertex, std::size_t parent) {
        Links& own = links_[vertex];
        Links& above = links_[parent];
        above.descendants += own.descendants + 1;
        const bool heaviest = above.child == 0 || own.descendants > links_[above.child].descendants;
        std::uint32_t& slot = heaviest ? above.child : links_[above.child].sibling;
        own.sibling = slot;
        slot = static_cast<std::uint32_t>(vertex);
    }

    std::vector<Links> links_;
    std::optional<std::size_t> on_cycle_;
};

}  // namespace grundy::problems::detail

// Proposes terms for the first open loop of one move, and tries them at samples.
#pragma once

#include <unordered_map>

#include "law/smt/witnesses.hpp"

namespace grundy::app::smt {

/// A signed sum of up to three features, and a small constant.
struct Recipe {
    struct Part {
        std::uint8_t place = 0;
        std::int8_t sign = 0;  ///< 0 where there is none

        bool operator==(const Part&) const = default;
        bool operator<(const Part& other) const {
            return place != other.place ? place < other.place : sign < other.sign;
        }
    };
    std::array<Part, 3> parts = {};
    int offset = 0;

    bool operator==(const Recipe&) const = default;
    bool operator<(const Recipe& other) const {
        return parts != other.parts ? parts < other.parts : offset < other.offset;
    }
};

/// A sample is known by its place among `samples`, which must outlive this and not be empty.
class Chooser {
public:
    Chooser(Witness witness, const Term& hint, const Variables& names,
            const std::vector<Sample>& samples);

    /// The sums of `size` features and a constant that work at the sample.
    std::vector<Recipe> recipes(std::size_t sample, std::size_t size);
    bool covers(const Recipe& recipe, std::size_t sample);

    [[nodiscard]] Witness made(const Recipe& recipe) const;
    [[nodiscard]] std::int64_t cost(const Recipe& recipe) const;

private:
    struct Row {
        Sample features;
        Integer low, high;
        std::unordered_map<Integer, bool> works;  ///< by the value of the loop variable
    };
    Row& row_of(std::size_t sample);
    bool works_at(std::size_t sample, const Integer& value);
    /// Whether some values of the loops from `level` on make the move work.
    bool completes(Sample& point, std::size_t level) const;

    Witness witness_;
    const std::vector<Sample>& samples_;
    Terms features_;
    std::optional<TotalFunction> works_, measure_;
    std::vector<TotalFunction> ends_;
    std::vector<std::optional<Row>> rows_;
};

}  // namespace grundy::app::smt

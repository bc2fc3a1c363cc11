// True facts about products, which the linear encoding has forgotten.
//
// Each says that a product of two numbers of known sign has a known sign: if A >= i and D >= j then
// (A - i) * (D - j) >= 0, multiplied out. D is a divisor or a factor, and A is a signed sum of what
// multiplies D. Only the lemmas that a model violates are added, as all of them would swamp Z3.
#pragma once

#include "law/smt/encoding.hpp"

namespace grundy::app::smt {

/// A value for each declared product.
using Model = std::map<Monomial, Integer>;

class Lemmas {
public:
    explicit Lemmas(Encoding& encoding);

    /// What nearly every proof needs: a quotient is 0, 1 or -1, or else further out.
    void add_first();
    /// Adds lemmas that rule out `model`, the shortest there are. Tells whether it could.
    bool add_violated(const Model& model);
    /// Makes each wrong product exact where either of its sides has its present value.
    bool add_tangents(const Model& model);

private:
    struct Factor {
        Polynomial value;
        std::vector<Polynomial> multipliers, products;  ///< each A, and A * D
    };
    class SignedSums;

    void add_for_sums(const Factor& factor, const SignedSums& sums);
    void add_for_squares(const Model& model);
    /// If neither is negative, then their product is not.
    void add(const Polynomial& left, const Polynomial& right);

    Encoding& encoding_;
    std::vector<Factor> factors_;
    std::vector<Polynomial> squared_;
    std::set<std::pair<Polynomial, Polynomial>> added_;
};

}  // namespace grundy::app::smt

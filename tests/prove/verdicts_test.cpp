// What `prove` says of claims that no method settles, with short searches.
#include "analysis/law_search.hpp"
#include "analysis/prove.hpp"
#include "proving.hpp"

namespace grundy::app {
namespace {

class Verdicts : public Proving {
protected:
    Value judged(const std::string& rules, const std::string& ranges, const std::string& claim) {
        return prove_claims(worker, file_of({"", rules, ranges, claim}), words_of(ranges), {},
                            false, {20'000, 20'000, 20'000, 20'000})
            .json;
    }
    std::string status_of(const std::string& rules, const std::string& ranges,
                          const std::string& claim) {
        return judged(rules, ranges, claim).at("status").text();
    }
};

TEST_F(Verdicts, ATrueClaimWithNoProofIsOnlyChecked) {
    const Value verdict = judged(
        "def moves(n):\n if n > 1: yield 3 * n + 1 if n % 2 else n // 2", "n=1..",
        "def claim_wins(n): return n > 1 and not claim_wins(3 * n + 1 if n % 2 else n // 2)");
    ASSERT_EQ(verdict.at("status").text(), "checked");
    EXPECT_NE(verdict.at("account").text().find("recursive"), std::string::npos);
    EXPECT_EQ(verdict.at("checked_up_to").at("n").integer(),
              verdict.at("checked_points").integer());
    EXPECT_GT(verdict.at("checked_points").integer(), 50);
}

TEST_F(Verdicts, AXorOverAListIsProvedOnlyIfEachItemIsRight) {
    const auto xor_of = [](const std::string& value) {
        return "def claim_wins(heaps):\n x = 0\n for heap in heaps: x ^= " + value +
               "\n return x > 0";
    };
    EXPECT_EQ(status_of("nim", "heaps=[0..]", xor_of("heap")), "proved");
    EXPECT_NE(status_of("nim", "heaps=[0..]", xor_of("heap % 2**70")), "proved");
}

TEST_F(Verdicts, AValidThatWantsTwoItemsDoesNotEmptyTheProof) {
    const std::string claim = R"(
def valid(heaps): return len(heaps) >= 2
def claim_grundy(heaps):
    x = 0
    for h in heaps: x ^= h % 1000000007
    return x
)";
    EXPECT_NE(status_of("nim", "heaps=[0..]", claim), "proved");
}

TEST_F(Verdicts, TheLawOfOnePartIsNoProofForTheSum) {
    const std::string rules = R"(
from grundy import split
def start(n): return split(n, 0 if n < 10**9 else 1)
def moves(n): return range(n)
)";
    const FoundLaw law = find_law(worker, file_of({"", rules, "", ""}), {"n=0.."}, {}, false);
    ASSERT_EQ(law.json.at("status").text(), "proved");
    ASSERT_TRUE(law.of_parts);
    EXPECT_NE(status_of(rules, "n=0..", law.json.at("python").text()), "proved");
}

}  // namespace
}  // namespace grundy::app

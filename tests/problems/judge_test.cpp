// The judge's scanner against the standard library's, and the checkers of outputs.
#include "contest/judge.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "contest/judge_scanner.hpp"

namespace grundy::app {
namespace {

constexpr JudgeField any_number{"x", "", std::numeric_limits<std::int64_t>::min()};

/// Hands over `text` in pieces of at most `piece` bytes, as a pipe might.
JudgeScanner scanner_in_pieces(std::string text, std::size_t piece) {
    return JudgeScanner(
        [text = std::move(text), piece, at = std::size_t{0}](char* into, std::size_t size) mutable {
            const std::size_t count = text.copy(into, std::min(size, piece), at);
            at += count;
            return count;
        });
}

std::string widened(const std::string& text, bool big_end) {
    std::string wide = big_end ? "\xfe\xff" : "\xff\xfe";
    for (const char c : text) wide += big_end ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

TEST(JudgeScanner, ReadsEveryNumberAndLineWhereverTheInputIsDivided) {
    const std::array<std::string, 8> gaps{" ", " ", "\n", "\r\n", "\t", " \r\n\r\n", "\r", "  "};
    const std::array<std::size_t, 8> breaks{0, 0, 1, 1, 0, 2, 1, 0};
    std::mt19937_64 random(8);
    std::vector<std::pair<std::int64_t, std::size_t>> expected;
    std::string text;
    for (std::size_t line = 1; expected.size() < 20'000;) {
        const std::size_t gap = random() % gaps.size();
        const std::int64_t value = static_cast<std::int64_t>(random()) >> random() % 64;
        text += gaps[gap];
        if (value >= 0 && random() % 8 == 0) text.append(random() % 40, '0');
        text += std::to_string(value);
        expected.emplace_back(value, line += breaks[gap]);
    }
    for (const std::string& form :
         {text, "\xef\xbb\xbf" + text, widened(text, false), widened(text, true)}) {
        for (const std::size_t piece : {1U, 2U, 37U, 4096U, 1U << 20}) {
            JudgeScanner scanner = scanner_in_pieces(form, piece);
            for (const auto& number : expected) {
                ASSERT_EQ(scanner.integer(any_number), number.first);
                ASSERT_EQ(scanner.line(), number.second);
            }
            scanner.finish("the numbers");
        }
    }
}

TEST(JudgeScanner, RefusesEveryForeignByteAtEveryPlaceInANumber) {
    for (int byte = 0; byte < 256; ++byte) {
        if (std::isdigit(byte) != 0 || std::isspace(byte) != 0) continue;
        for (std::size_t place = 1; place <= 18; ++place) {
            std::string text = " 123456789012345678" + std::string(40, ' ');
            text.insert(place + 1, 1, static_cast<char>(byte));
            ASSERT_THROW(JudgeScanner(std::string_view(text)).integer(any_number), BadInput);
        }
    }
}

TEST(JudgeScanner, RefusesNumbersThatWouldWrap) {
    for (const char* number : {"9223372036854775808", "-9223372036854775809", "9999999999999999999",
                               "18446744073709551617", "340282366920938463463374607431768211457"}) {
        const std::string text = " " + (number + std::string(40, ' '));
        EXPECT_THROW(JudgeScanner(std::string_view(text)).integer(any_number), BadInput) << number;
    }
}

std::string fault_of(std::string_view problem, std::string_view input, std::string_view output) {
    return find_judge_problem(problem).fault(input, output).value_or("accepted");
}

TEST(JudgeChecker, ComparesWords) {
    const char* input = "2 1  3 2 1  4 2 1";
    EXPECT_EQ(fault_of("bash-plus", input, " No \r\nYes"), "accepted");
    EXPECT_EQ(fault_of("bash-plus", input, "No YES"), "word 2: expected 'Yes', but found 'YES'");
    EXPECT_EQ(fault_of("bash-plus", input, "No"), "word 2: expected 'Yes', but the output ends");
    EXPECT_EQ(fault_of("bash-plus", input, "No Yes 1"),
              "word 3: expected the output to end, but found '1'");
    EXPECT_EQ(fault_of("prime-powers", "1 6", "ARPA"), "accepted");
}

TEST(JudgeChecker, AcceptsAnyWinningCutAndNoOther) {
    const char* input = "2 3 1  1 0 1 1";
    for (const char* output : {"FIRST 1 0 1 3", "FIRST 1 3 1 1", "FIRST\n2 2 0 2\n"}) {
        EXPECT_EQ(fault_of("paper-cut", input, output), "accepted");
    }
    const std::vector<std::pair<const char*, const char*>> wrong{
        {"FIRST 1 0 1 2", "the cut does not win: it leaves an xor of 1"},
        {"FIRST 1 0 1 1", "the cut opens nothing new"},
        {"FIRST 1 0 1 4", "the cut leaves the sheet"},
        {"FIRST 1 0 1", "expected the 4 numbers of a cut after FIRST, but found 3"},
        {"FIRST 1 0 1 3x", "word 5: expected a coordinate, but found '3x'"},
        {"SECOND", "word 1: expected 'FIRST', but found 'SECOND'"}};
    for (const auto& test : wrong) EXPECT_EQ(fault_of("paper-cut", input, test.first), test.second);
    EXPECT_EQ(fault_of("paper-cut", "1 1 0", "SECOND"), "accepted");
    EXPECT_NE(fault_of("paper-cut", "1 1 0", "FIRST 0 0 0 1"), "accepted");
}

}  // namespace
}  // namespace grundy::app

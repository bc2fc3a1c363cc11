#include <fmt/core.h>

#include <array>
#include <charconv>
#include <utility>

#include "contest/judge_readers.hpp"
#include "grundy/problems/paper_cut.hpp"

namespace grundy::app {
namespace {

namespace paper = problems::paper_cut;

struct SheetSize {
    std::int64_t n;
    std::int64_t m;
};

SheetSize read_sheet_size(JudgeScanner& input) {
    const std::int64_t n = input.integer({"n (the width of the sheet)", "", 1});
    return {n, input.integer({"m (the height of the sheet)", "", 1})};
}

template <class Coordinate>
paper::Sheet<Coordinate> read_sheet(JudgeScanner& input, SheetSize size) {
    const std::int64_t count = input.integer({"k (the number of cuts)"});
    const JudgeField xb{"xb", "cut", 0, size.n};
    const JudgeField yb{"yb", "cut", 0, size.m};
    const JudgeField xe{"xe", "cut", 0, size.n};
    const JudgeField ye{"ye", "cut", 0, size.m};

    paper::Sheet<Coordinate> sheet(static_cast<Coordinate>(size.n),
                                   static_cast<Coordinate>(size.m));
    sheet.reserve(room_for(count));
    for (std::int64_t i = 0; i < count; ++i) {
        const paper::Cut cut{input.integer(xb, i), input.integer(yb, i), input.integer(xe, i),
                             input.integer(ye, i)};
        if (const std::string_view flaw = paper::flaw(size.n, size.m, cut); !flaw.empty()) {
            input.fail(fmt::format("expected cut {} to follow an inner grid line, but it {}", i + 1,
                                   flaw));
        }
        sheet.add(cut);
    }
    input.finish(fmt::format("k = {} cuts", count));
    return sheet;
}

template <class Coordinate>
std::string sheet_heaps(paper::Sheet<Coordinate>& sheet, SheetSize size) {
    ExplainedList cut_lines;
    std::int64_t vertical = size.n - 1;
    std::int64_t horizontal = size.m - 1;
    sheet.for_each_cut_line([&](paper::Line line, Nimber heap) {
        --(line.vertical ? vertical : horizontal);
        cut_lines.add([&] {
            return fmt::format("{} = {}: a heap of {}", line.vertical ? 'x' : 'y', line.at, heap);
        });
    });
    std::string text = "  Each inner line is a Nim heap of its uncut units:\n" + cut_lines.text();
    const auto add_untouched = [&](std::string_view kind, std::int64_t count, std::int64_t heap) {
        if (count == 0) return;
        text += fmt::format("    {} untouched {} {} of {}\n", count, kind,
                            count == 1 ? "line: a heap" : "lines: heaps", heap);
    };
    add_untouched("vertical", vertical, size.m);
    add_untouched("horizontal", horizontal, size.n);
    return text;
}

template <class Coordinate>
std::string judge_sheet(JudgeScanner& input, SheetSize size, bool explain) {
    paper::Sheet<Coordinate> sheet = read_sheet<Coordinate>(input, size);
    const paper::Solution solution = sheet.solve();
    const std::string reason = explain ? fmt::format("{}  The xor of the heaps is {}.\n",
                                                     sheet_heaps(sheet, size), solution.nim_sum)
                                       : "";
    if (!solution.move) return "SECOND\n" + reason + (explain ? "  No first move wins.\n" : "");

    const paper::Cut& cut = *solution.move;
    std::string output = fmt::format("FIRST\n{} {} {} {}\n", cut.xb, cut.yb, cut.xe, cut.ye);
    if (!explain) return output;
    return output + reason +
           fmt::format("  First move: cut from ({}, {}) to ({}, {}), taking a heap of {} to {}.\n",
                       cut.xb, cut.yb, cut.xe, cut.ye, solution.heap,
                       solution.heap ^ solution.nim_sum);
}

}  // namespace

std::string judge_paper_cut(JudgeScanner& input, bool explain) {
    const SheetSize size = read_sheet_size(input);
    return std::in_range<std::int32_t>(std::max(size.n, size.m))
               ? judge_sheet<std::int32_t>(input, size, explain)
               : judge_sheet<std::int64_t>(input, size, explain);
}

std::optional<std::string> paper_cut_fault(JudgeScanner& input,
                                           std::span<const std::string_view> words) {
    std::array<std::int64_t, 4> ends{};
    if (words.size() != ends.size()) {
        return fmt::format("expected the 4 numbers of a cut after FIRST, but found {}",
                           words.size());
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const char* last = words[i].data() + words[i].size();
        const auto parsed = std::from_chars(words[i].data(), last, ends[i]);
        if (parsed.ec != std::errc() || parsed.ptr != last) {
            return fmt::format("word {}: expected a coordinate, but found '{}'", i + 2,
                               words[i].substr(0, 40));
        }
    }
    const SheetSize size = read_sheet_size(input);
    const paper::Cut cut{ends[0], ends[1], ends[2], ends[3]};
    if (const std::string_view flaw = paper::flaw(size.n, size.m, cut); !flaw.empty()) {
        return fmt::format("the cut {}", flaw);
    }
    paper::Sheet<> sheet = read_sheet<std::int64_t>(input, size);
    const Nimber before = sheet.solve().nim_sum;
    sheet.add(cut);
    const Nimber after = sheet.solve().nim_sum;
    if (after == 0) return std::nullopt;
    if (after == before) return "the cut opens nothing new";
    return fmt::format("the cut does not win: it leaves an xor of {}", after);
}

}  // namespace grundy::app

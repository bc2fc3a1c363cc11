#include "analysis/period_claim.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <new>

#include "base/base64.hpp"
#include "law/claim.hpp"
#include "term/sequences.hpp"

namespace grundy::app {
namespace {

constexpr Heap max_values_written_out = 5000;
constexpr std::size_t packed_line_width = 96;

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(),
                  Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

/// Python that sets the global `name` to the first `count` values.
std::string packed_table(const std::string& name, Heap count,
                         const std::function<Nimber(Heap)>& at) {
    // The lowest byte of every value, then the next byte of every value, and so on.
    std::string planes(count, '\0');
    for (Heap heap = 0; heap < count; ++heap) {
        Heap place = heap;
        for (Nimber rest = at(heap); rest != 0; rest >>= 8, place += count) {
            if (place >= planes.size()) planes.resize(planes.size() + count);
            planes[place] = static_cast<char>(rest);
        }
    }
    const std::string digits = base64(deflated(planes));
    std::string text = fmt::format(
        "import base64\nimport zlib\n\n{} = zlib.decompress(base64.b64decode(\"\"\"\n", name);
    for (std::size_t i = 0; i < digits.size(); i += packed_line_width) {
        text.append(digits, i, packed_line_width) += '\n';
    }
    text += "\"\"\"))\n";
    if (planes.size() > count) {
        text += fmt::format("{0} = [int.from_bytes({0}[i::{1}], \"little\") for i in range({1})]\n",
                            name, count);
    }
    return text + "\n\n";
}

}  // namespace

std::string period_claim(const std::string& heap, const Period& period, bool outcomes,
                         const std::function<Nimber(Heap)>& at) {
    const Heap count = period.preperiod + period.period;
    const bool packs = count > max_values_written_out;
    const std::string global = unused_name("PERIODIC_VALUES", {heap});
    Terms values(packs ? 0 : count);
    for (Heap i = 0; i < values.size(); ++i) values[i] = at(i);

    const Term n = var(heap);
    const Term table = var(unused_name("values", {heap}));
    const Term past = n - period.preperiod;
    Term later = item_at(table, period.preperiod + past % period.period);
    if (period.saltus != 0) later = later + past / period.period * period.saltus;
    const auto returned = [&](const Term& value) {
        return return_(outcomes ? eq(value, 1) : value);
    };

    Block body{assign(table, packs ? var(global) : tuple_term(values))};
    if (period.preperiod > 0)
        body.push_back(if_then(n < period.preperiod, {returned(item_at(table, n))}));
    body.push_back(returned(later));
    const Claim claim = Claim::of(outcomes ? ClaimKind::wins : ClaimKind::grundy, {heap}, body);
    return (packs ? packed_table(global, count, at) : "") + claim.source();
}

}  // namespace grundy::app

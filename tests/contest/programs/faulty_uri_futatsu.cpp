// Solves uri-futatsu, but with the fault that its argument names: "wrap" or "low".
#include <algorithm>
#include <cstdio>
#include <cstring>

namespace {

struct Cup {
    long long litres = 0;
    long long least = 1;
    long long most = 2;
};

/// Whether Muri can leave an amount of this value in the one sharp cup.
bool can_reach(const Cup& cup, long long value, const char* fault) {
    const long long period = cup.least + cup.most;
    if (std::strcmp(fault, "low") == 0 && cup.litres <= period && value >= 2) return false;
    const long long first = std::max(0LL, cup.litres - cup.most);
    const long long last = cup.litres - cup.least - 1;
    if (std::strcmp(fault, "wrap") == 0 && cup.litres % period == 0) return value == 0;
    for (long long base = first / period * period; base <= last; base += period) {
        const long long end = std::min((value + 1) * cup.least, period) - 1;
        if (std::max(first, base + value * cup.least) <= std::min(last, base + end)) return true;
    }
    return false;
}

}  // namespace

int main(int, char** arguments) {
    int count = 0;
    int sharp_cups = 0;
    long long others = 0;
    Cup sharp;
    if (std::scanf("%d", &count) != 1) return 1;
    for (Cup cup; std::scanf("%lld %lld %lld", &cup.litres, &cup.least, &cup.most) == 3;) {
        const long long period = cup.least + cup.most;
        const long long rest = cup.litres % period;
        if (rest % cup.least == 0 || (2 * cup.least <= cup.litres && cup.litres <= period)) {
            ++sharp_cups;
            sharp = cup;
        } else {
            others ^= rest / cup.least;
        }
    }
    const bool muri =
        sharp_cups == 0 || (sharp_cups == 1 && can_reach(sharp, others, arguments[1]));
    std::puts(muri ? "Muri" : "Yuri");
}

// Prints how many terms a second the guesser's enumerator tries, in CPU time, for each grammar.
#include <cstdio>
#include <ctime>

#include "law/guess/enumerator.hpp"

int main() {
    using grundy::app::guess::Grammar;
    namespace guess = grundy::app::guess;
    constexpr int rounds = 50;

    // As many rows and terms as the search for one term uses.
    guess::Rows rows;
    for (std::int64_t i = 0; i < 36; ++i)
        rows.add({i * 37 % 101, i * 5 % 7 + 1, i * 3 % 11 + 1}, 0);
    const guess::Table table({"n", "m", "k"}, rows);
    for (const auto& [name, grammar] :
         {std::pair("arithmetic", Grammar::arithmetic()), std::pair("bits", Grammar::bits())}) {
        const std::clock_t begin = std::clock();
        std::int64_t tried = 0;
        for (int round = 0; round < rounds; ++round) {
            guess::TermEnumerator terms(table, guess::features_of(table.names()), grammar, 40'000);
            terms.run([](guess::TermEnumerator::Id) { return true; });
            tried += terms.tried();
        }
        const double seconds = static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC;
        std::printf("%s %.0f\n", name, static_cast<double>(tried) / seconds);
    }
}

#include <cstdio>
#include <exception>
#include <grundy/search/solver.hpp>

int main() try {
    grundy::Solver kayles(grundy::rules<int>([](int n, auto&& visit) {
        for (const int hit : {1, 2}) {
            for (int left = 0; left + hit <= n; ++left) visit(grundy::split(left, n - hit - left));
        }
    }));
    std::printf("%d\n", static_cast<int>(kayles.grundy(27)));
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}

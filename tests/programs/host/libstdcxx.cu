// Exceptions and random numbers as libstdc++ has them. Recorded with g++ on Linux.
#include <bits/stdc++.h>
using namespace std;

struct Left {
    int left = 1;
    virtual ~Left() {}
};
struct Right {
    int right = 2;
};
struct Both : Left, Right {
    ~Both() { cout << "destroyed with " << uncaught_exceptions() << " in flight\n"; }
};

template <class Expected> void expect(const char *label, void (*work)()) {
    try {
        work();
    } catch (const Expected &) {
        cout << label << " thrown\n";
    }
}

void exceptions() {
    expect<out_of_range>("substr", [] { cout << string("a").substr(5); });
    expect<out_of_range>("map", [] { map<int, int>().at(1); });
    expect<bad_alloc>("new", [] { cout << (void *)new char[numeric_limits<size_t>::max() - 4096 - rand() % 2]; });
    expect<bad_function_call>("function", [] { function<void()>()(); });
    expect<bad_cast>("cast", [] {
        Left left;
        cout << dynamic_cast<Both &>(left).right;
    });
    exception_ptr kept;
    try {
        try {
            stoi("none");
        } catch (const invalid_argument &error) {
            cout << error.what() << '\n';
            throw Both();
        }
    } catch (int) {
    } catch (Right &right) {
        cout << "right " << right.right << '\n';
        kept = current_exception();
    }
    try {
        rethrow_exception(exchange(kept, make_exception_ptr(runtime_error("made"))));
    } catch (...) {
        cout << "anything\n";
    }
    try {
        rethrow_exception(kept);
    } catch (const exception &error) {
        cout << error.what() << '\n';
    }
    try {
        throw "text";
    } catch (const char *text) {
        cout << text << '\n';
    }
}

template <class Distribution> void draw(Distribution distribution) {
    mt19937 engine(7);
    for (int i = 0; i < 5; i++) cout << distribution(engine) << ' ';
    cout << engine() << '\n';
}

int main() {
    vector<int> order(9);
    iota(order.begin(), order.end(), 0);
    random_shuffle(order.begin(), order.end());
    shuffle(order.begin(), order.end(), default_random_engine(3));
    for (int value : order) cout << value;
    cout << ' ' << __gcd(12, 18) << ' ' << 1.5L << '\n';
    draw(uniform_int_distribution<long long>(-5, 1LL << 40));
    draw(uniform_int_distribution(1, 6));
    draw(bernoulli_distribution(0.3));
    draw(exponential_distribution<float>(2));
    draw(lognormal_distribution<>(0, 0.5));
    draw(gamma_distribution<>(2.5, 2));
    draw(gamma_distribution<>(0.5, 2));
    draw(poisson_distribution<>(4));
    draw(discrete_distribution<>({1, 2, 5}));
    exceptions();
}

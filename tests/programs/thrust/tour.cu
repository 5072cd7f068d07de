// flags: --extended-lambda
// Thrust's containers, iterators and algorithms. The expected output is the original Thrust's, on its C++ back end.
#include <list>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

using namespace thrust::placeholders;
using Ints = thrust::device_vector<int>;

template <class Iterator> void show(const char *label, Iterator first, Iterator last) {
    thrust::host_vector<int> values(first, last);
    unsigned hash = 0;
    for (int value : values) hash = hash * 31 + value;
    std::cout << label << ": " << values.size() << " items, hash " << hash << ", from ";
    thrust::copy_n(first, values.size() < 6 ? values.size() : 6, std::ostream_iterator<int>(std::cout, " "));
    std::cout << "...\n";
}
void show(const char *label, const Ints &values) { show(label, values.begin(), values.end()); }

struct Draw {
    __host__ __device__ int operator()(unsigned index) {
        thrust::default_random_engine engine(7);
        engine.discard(index);
        return thrust::uniform_int_distribution<int>(0, 999)(engine);
    }
};

struct AddInto {
    template <class Tuple> __host__ __device__ void operator()(Tuple all) {
        thrust::get<2>(all) = thrust::get<0>(all) + thrust::get<1>(all);
    }
};

// Composing affine maps is associative but not commutative.
struct Compose {
    using Map = thrust::tuple<unsigned, unsigned>;
    __host__ __device__ Map operator()(const Map &f, const Map &g) const {
        return {thrust::get<0>(f) * thrust::get<0>(g), thrust::get<1>(f) * thrust::get<0>(g) + thrust::get<1>(g)};
    }
};

class EveryOther : public thrust::iterator_adaptor<EveryOther, Ints::iterator> {
    friend class thrust::iterator_core_access;
    Ints::iterator origin;
    __host__ __device__ reference dereference() const { return origin[2 * (base() - origin)]; }

public:
    EveryOther(Ints::iterator origin) : EveryOther::iterator_adaptor(origin), origin(origin) {}
};

void vectors() {
    Ints v{5, 6, 7};
    v.insert(v.begin() + 1, 2, v[2]);
    v.push_back(9);
    v.erase(v.begin());
    v[0] += v[1];
    v[1]++;
    int third = v[2];
    v[2] = v[4];
    v[4] = third;
    show("edited", v);
    show("reversed", v.rbegin(), v.rend());
    std::list<int> list{3, 1, 2};
    v.assign(list.begin(), list.end());
    v.resize(4);
    thrust::device_vector<double> widened = v;
    std::vector<int> odd;
    thrust::copy_if(list.begin(), list.end(), std::back_inserter(odd), _1 % 2);
    std::cout << widened[0] / 2 << " " << (v == std::vector<int>{3, 1, 2, 0}) << " " << odd.size() << "\n";

    thrust::device_ptr<int> block = thrust::device_malloc<int>(4);
    thrust::sequence(thrust::device, block.get(), thrust::raw_pointer_cast(&block[4]), 10, -3);
    show("by hand", block, block + 4);
    thrust::device_free(block);

    thrust::host_vector<std::string> words{"pear", "fig", "apple"};
    thrust::sort(words.begin(), words.end());
    std::cout << thrust::reduce(words.begin(), words.end(), std::string()) << "\n";
}

void reductions(Ints &data) {
    auto [low, high] = thrust::minmax_element(data.begin(), data.end());
    std::cout << low - data.begin() << " " << high - data.begin() << " " << *high << " "
              << thrust::count_if(data.begin(), data.end(), _1 > 100 && _1 < 200) << " "
              << thrust::find(data.begin(), data.end(), data[777]) - data.begin() << " "
              << thrust::is_sorted(data.begin(), data.end()) << " "
              << thrust::reduce(EveryOther(data.begin()), EveryOther(data.begin()) + data.size() / 2) << "\n";
}

void scans(Ints &data) {
    Ints out(data.size()), keys = data;
    thrust::exclusive_scan(keys.begin(), keys.end(), keys.begin(), 4);
    show("in place", keys);
    auto maps = thrust::make_zip_iterator(thrust::make_constant_iterator(3u), data.begin());
    thrust::transform_inclusive_scan(maps, maps + data.size(), thrust::make_zip_iterator(keys.begin(), out.begin()),
                                     [] __host__ __device__(Compose::Map map) { return map; }, Compose());
    show("composed", out);
    thrust::transform(data.begin(), data.end(), keys.begin(), _1 / 900);
    thrust::exclusive_scan_by_key(keys.begin(), keys.end(), data.begin(), out.begin(), 1);
    show("by key", out);
    auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), data.begin(), thrust::make_discard_iterator(),
                                      thrust::make_transform_output_iterator(out.begin(), -_1));
    show("runs", out.begin(), ends.second.base());
    thrust::adjacent_difference(out.begin(), out.end(), out.begin());
    auto three = thrust::make_zip_iterator(thrust::make_tuple(data.cbegin(), out.begin(), keys.begin()));
    thrust::for_each(three, three + data.size(), AddInto());
    show("zipped", keys);
}

void orders(Ints &data) {
    Ints keys = data, origins(data.size()), out(2 * data.size());
    thrust::sequence(origins.begin(), origins.end());
    thrust::stable_sort_by_key(keys.begin(), keys.end(), origins.begin());
    show("origins", origins);
    thrust::gather(origins.begin(), origins.end(), data.begin(), out.begin());
    show("gathered", out);
    thrust::counting_iterator<int> zero(0);
    show("bounds", out.begin(), thrust::upper_bound(keys.begin(), keys.end(), zero, zero + 1000, out.begin()));
    std::cout << thrust::lower_bound(keys.begin(), keys.end(), 500) - keys.begin() << "\n";

    Ints other = data;
    other.erase(thrust::remove_if(other.begin(), other.end(), _1 % 3 == 0), other.end());
    show("removed", other);
    thrust::stable_partition(other.begin(), other.end(), _1 < 300);
    show("partitioned", other);
    thrust::replace(other.begin(), other.end(), 1, 2);
    thrust::sort(other.begin(), other.end());
    show("merged", out.begin(), thrust::merge(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()));
#define SHOW_SET(name) show(#name, out.begin(), thrust::name(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()))
    SHOW_SET(set_union);
    SHOW_SET(set_intersection);
    SHOW_SET(set_difference);
    SHOW_SET(set_symmetric_difference);
    show("firsts", origins.begin(), thrust::unique_by_key(keys.begin(), keys.end(), origins.begin()).second);

    // Each thread sorts a row of its own.
    keys = data;
    int *rows = keys.data().get();
    thrust::for_each(zero, zero + 100, [=] __host__ __device__(int row) {
        thrust::sort(thrust::seq, rows + 70 * row, rows + 70 * row + row % 71);
        rows[70 * row] = thrust::reduce(thrust::device, rows + 70 * row, rows + 70 * row + 70);
    });
    show("rows", keys);
    thrust::shuffle(data.begin(), data.end(), thrust::default_random_engine(3));
    show("shuffled", data);
}

template <class Engine> void showEngine(Engine engine) {
    engine.discard(9999);
    std::cout << engine() << " " << thrust::uniform_real_distribution<float>(-1, 3)(engine) << " "
              << thrust::normal_distribution<double>(5, 2)(engine) << "\n";
}

void complexNumbers() {
    using Complex = thrust::complex<double>;
    Complex z(-0.6, 1.3);
    thrust::device_vector<Complex> all(3, z);
    std::cout << thrust::inner_product(all.begin(), all.end(), all.begin(), Complex()) << thrust::abs(z) << 2.0 / z
              << sqrt(z) << thrust::pow(z, 3) << exp(z) << log(z) << sin(z) << cos(z) << tan(z) << asin(z) << acos(z)
              << atan(z) << asinh(z) << acosh(z) << atanh(z) << thrust::polar(2.0, 1.0) << std::complex<double>(z) << "\n";
}

int main() {
    vectors();
    Ints data(40001);
    thrust::tabulate(data.begin(), data.end(), Draw());
    show("data", data);
    reductions(data);
    scans(data);
    orders(data);
    showEngine(thrust::minstd_rand0());
    showEngine(thrust::taus88());
    showEngine(thrust::ranlux24(5));
    showEngine(thrust::ranlux48());
    complexNumbers();
}

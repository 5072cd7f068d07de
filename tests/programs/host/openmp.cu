// OpenMP's common directives, with several threads. Recorded with g++ on Linux.
// flags: -Xcompiler -fopenmp
#ifdef _OPENMP
#include <omp.h>
#endif

int fibonacci(int n) {
    if (n < 2) return n;
    int a, b;
#pragma omp task shared(a)
    a = fibonacci(n - 1);
#pragma omp task shared(b) if (n > 5)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

int main() {
    int owners[10], chunked[10], slots[3], last = 0, most = 0, count = 0, seen = 0, left = 0, right = 0;
    long long sum = 0;
    double total = 0;
    omp_set_num_threads(3);
#pragma omp parallel
    {
        int me = omp_get_thread_num(), handed;
        slots[me] = 10 * me + omp_get_num_threads();
#pragma omp barrier
#pragma omp atomic
        seen += slots[(me + 1) % 3];
#pragma omp for lastprivate(last) reduction(max : most)
        for (int i = 0; i < 10; i++) owners[i] = me, last = i, most = i * 7 % 10 > most ? i * 7 % 10 : most;
#pragma omp for schedule(static, 2) nowait
        for (size_t i = 0; i < 10; i++) chunked[i] = me;
#pragma omp single copyprivate(handed)
        handed = fibonacci(10);
#pragma omp critical
        count += handed;
#pragma omp for ordered schedule(dynamic)
        for (int i = 9; i > 0; i -= 2) {
#pragma omp ordered
            printf("%d ", i);
        }
#pragma omp sections
        {
#pragma omp section
            left = 1;
#pragma omp section
            right = 2;
        }
    }
    for (int i = 0; i < 10; i++) printf("%d%d ", owners[i], chunked[i]);
#pragma omp parallel for collapse(2) reduction(+ : sum, total) schedule(guided) num_threads(2)
    for (int i = 0; i < 100; i++)
        for (int j = 0; j < 7; j++) sum += i * j, total += 0.5;
#pragma omp parallel for num_threads(4) if (sum < 0)
    for (int i = 0; i < 2; i++) count += omp_get_num_threads();
#pragma omp parallel for num_threads(4) reduction(+ : seen)
    for (unsigned i = 0; i < 2; i++) seen++;
    printf("\n%d %d %d %d %d %d %lld %g %d\n", last, most, count, seen, left, right, sum, total, omp_in_parallel());
}

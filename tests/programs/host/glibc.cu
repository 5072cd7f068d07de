// The C library as glibc has it, and a size_t that wraps around harmlessly. Recorded with g++ on Linux.
#include <errno.h>
#include <getopt.h>
#include <malloc.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#if !defined(__linux__) || !defined(__unix__) || __GNUC__ < 9
#error this is not Linux
#endif

struct Item {
    int key, order;
};

struct Loud {
    ~Loud() { puts("exit() must not unwind"); }
};

void formats() {
    size_t size = 1200;
    uint64_t wide = 1ULL << 40;
    long long negative = -5;
    char text[64];
    printf("%llu %lu %d %d %ld %s\n", size, wide, size, negative, (time_t)5000000000, "end");
    printf("%p %5.2Lf %.20Lg %*d|%-*.*f|%c%% %hhd\n", nullptr, 2.5L, 1.0L / 4, 4, 7, 8, 2, 1.5f, 'x', 300);
    printf("%2$s %1$d 100%!\n", 1, "two");
    printf("%d %f %ld\n", 2.5, 3, size - 1201);
    fprintf(stdout, "%d %s\n", snprintf(nullptr, 0, "%llu", size), (sprintf(text, "%lx:%llx", wide, size), text));
    size_t sizes[2] = {0, 77};
    float number;
    int read = sscanf("12 5000000000 skip ab]c 1.5", "%llu %lu %*s %[]a-c] %f", sizes, &wide, text, &number);
    printf("%d: %zu %zu %lu %s %g\n", read, sizes[0], sizes[1], wide, text, number);
}

void wrapsAround(size_t n, int step) {
    size_t total = 0, width = 10;
    for (size_t i = n - 1; i != (size_t)-1; i--) total += i;
    for (size_t i = n; i-- > 0;) total += 55 + step * width + step;
    printf("total %zu\n", total);
}

void clocks() {
    clock_t before = clock();
    timeval first, second, apart;
    gettimeofday(&first, nullptr);
    usleep(200000);
    gettimeofday(&second, nullptr);
    timersub(&second, &first, &apart);
    timespec raw;
    rusage usage;
    printf("%ld %d %d %d %d\n", CLOCKS_PER_SEC, clock() - before < 150000, apart.tv_sec > 0 || apart.tv_usec >= 190000,
           clock_gettime(CLOCK_MONOTONIC_RAW, &raw), getrusage(RUSAGE_SELF, &usage));
}

jmp_buf place;
void leave() { longjmp(place, 3); }

int main(int, char **, char **environment) {
    formats();
    wrapsAround(5, -1);
    clocks();
    unsigned seed = 42;
    printf("%d %.6f %d\n", rand_r(&seed), drand48(), *environment != nullptr);
    Item items[9];
    for (int i = 0; i < 9; i++) items[i] = {i * 5 % 3, i};
    qsort(items, 9, sizeof(Item), [](const void *a, const void *b) { return int(((Item *)a)->key > ((Item *)b)->key); });
    for (Item item : items) printf("%d", item.order);
    FILE *file = tmpfile();
    fputs("kept", file);
    rewind(file);
    printf(" %c %d %g %d\n", fgetc(file), std::max(1, 2), std::sqrt(2.0f), std::numeric_limits<short>::max());
    signal(SIGINT, [](int number) { printf("signal %d\n", number); });
    raise(SIGINT);
    if (!setjmp(place)) leave();
    fflush(stdout);
    printf("status %d\n", WEXITSTATUS(system("exit 3")));
    static char onStack;
    volatile char large[6 << 20];
    large[sizeof large - 1] = onStack;
    atexit([] { puts("at exit"); });
    Loud loud;
    void (*volatile finish)(int) = exit;
    finish(7);
}

// A competitive programmer's template: pragmas, macros that rewrite the language, and names that the library has.
#pragma GCC optimize("O3,unroll-loops")
#if defined(__x86_64__)
#pragma GCC target("popcnt,sse4.2")
#include <immintrin.h>
#endif
#define _GLIBCXX_DEBUG
#define _USE_MATH_DEFINES
#define _CRT_SECURE_NO_WARNINGS
#include "bits/stdc++.h"
#include "math.h"
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef _MSC_VER
#include <windows.h>
#endif
using namespace std;
#define int long long
#define endl '\n'
#define max(a, b) ((a) > (b) ? (a) : (b))
#define number 0
#define answer {
#define mrx }
#define Bot
#define APPEAR_TURN wrong

int data[9], next, y1, size, index, time, link, rank, byte, end;

class Mr_X {
public:
    vector<int> Mr_X_AI(int N, int S, vector<int> WAY[4][200], vector<int>& START, int TURN, int X_POS, int P_POS[5],
                        int X_TICKET[5], int P_TICKET[5][3]) {
        data[0] = next = y1 = size = index = time = link = rank = byte = end = max(N, 0);
        vector<int> reply{::next, S, WAY[0][1][1], START[17], TURN, X_POS, P_POS[4], X_TICKET[3], P_TICKET[4][2]};
        WAY[0][1].clear();
        START.clear();
        P_POS[4] = X_TICKET[3] = P_TICKET[4][2] = 0;
        return reply;
    }
};

signed main() {}

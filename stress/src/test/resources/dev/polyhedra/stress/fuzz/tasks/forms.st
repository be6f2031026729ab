domain: "[n] -> { G[i] : 0 <= i < n; T[i, j] : 0 <= j <= i < n }"
child:
  context: "[n] -> { [] : n > 0 }"
  child:
    schedule: "[{ G[i] -> [(floor(i/4))]; T[i, j] -> [(i)] : i < 3; T[i, j] -> [(i + 1)] : i >= 3 }]"
    permutable: 1
    coincident: [ 1 ]
    options: "{ separate[0]; isolate[[] -> [t]] : t > 5 }"
    child:
      extension: "{ [t] -> copy[t] : t mod 2 = 0 }"
      child:
        sequence:
        - filter: "{ copy[t] }"
        - filter: "{ G[i] }"
          child:
            contraction: "{ A[i, k] -> G[i] }"
            expansion: "{ G[i] -> A[i, k] : 0 <= k < 2 }"
            child: { schedule: "[{ A[i, k] -> [(k)] }]", options: "{ unroll[0] }" }
        - filter: "{ T[i, j] }"
          child:
            mark: "inner"
            child: { guard: "[n] -> { [t] : n > 1 }", child: { schedule: "[{ T[i, j] -> [(-j)] }]" } }

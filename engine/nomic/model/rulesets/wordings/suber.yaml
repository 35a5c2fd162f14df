# How to know Peter Suber's own wording of his initial set, and its common variants, without holding it.
# Make `words` with `words_of` and a passage with `passage_of`, both in model/wordings.py.

# His rules score mail and computer games by post, and a game in Teams is one.
if_both: {scoring: post}

rewritten:
  203:
    without: [amended, automatic, circuit, round]
    meaning: a simple majority throughout
    mechanics: "settings: {threshold: majority, majority_of: entitled}"

lapse:
  rounds: 2
  values: {required_vote: majority}
  before: >-
    Changes will need everyone's vote for two rounds in all, counting the turns already played by the turn's
    number or else the highest proposal's.
  after: >-
    Two rounds are over, going by the turn's number or else the highest proposal's, so a simple majority adopts
    a change.

wordings:
  - rule: 101
    words: ["09c00", "09d6b", "17010", "232b3", "315da", "3b187", "46d8a", "5288f", "77c38", "7a859", "88105",
      "b1c2f", "c430a", "de63a", "e6142", "e948c", "fbf8c"]
  - rule: 102
    words: ["1ca4a", "1db77", "46d8a", "56289", "5b1e7", "70211", "77c38", "879f3", "96dda", "b1c2f", "b91aa",
      "c6bdd", "d59a2", "de63a", "e6142", "ea711"]
  - rule: 103
    words: ["1ca4a", "1db77", "3f06e", "46d8a", "54816", "5b1e7", "64f3f", "70211", "77c38", "879f3", "b37d4",
      "d59a2", "de63a", "e69df"]
    optional_words: ["03891", "0805f", "23015", "329b5", "35f32", "3b187", "3b97a", "67aa2", "6be34", "8c775",
      "b1c2f", "be24c", "cfbdf", "ea711", "f4070"]
    passages:
      - {length: 10, hash: "5cbee1c5", part: a}
      - {length: 7, hash: "aa61656d"}
      - {length: 10, hash: "ef62bf79", part: b}
      - {length: 38, hash: "2cac656f"}
  - rule: 104
    words: ["2fbd7", "3b187", "46d8a", "4f7ff", "51370", "5a108", "7add1", "879f3", "96dda", "afaa1", "d258f",
      "e0d93", "ede88", "fbc03"]
  - rule: 105
    words: ["268c4", "a3682", "bfd49", "c430a"]
    optional_words: ["46d8a", "5a108", "879f3", "94225", "e948c"]
  - rule: 106
    words: ["17db5", "1cff9", "391c0", "3b187", "46d8a", "4f7ff", "51370", "5288f", "5e89d", "879f3", "b961c",
      "ca9ec", "d258f", "ede88"]
  - rule: 107
    words: ["09d6b", "364a2", "37dd6", "46d8a", "50c11", "51370", "55316", "5a108", "67aa2", "879f3", "8c1fe",
      "90ac1", "a0989", "a393d", "be39d", "cf401", "d27ee", "d9583", "da34e", "ea711", "ede88"]
  - rule: 108
    words: ["042f1", "0805f", "115dc", "1d28e", "1db77", "2fbd7", "35644", "3f06e", "46d8a", "49e22", "4f7ff",
      "51370", "54816", "6910a", "70211", "7a859", "879f3", "96dda", "9890e", "a3137", "afaa1", "c61f5",
      "ede88", "fbc03"]
    optional_words: ["15c58", "1ca4a", "490f7", "61089"]
    passages:
      - {length: 26, hash: "d78014d2", figures: ["301"], part: a}
      - {length: 8, hash: "b6956211", part: b}
      - {length: 10, hash: "4ee90d9e", part: b}
      - {length: 11, hash: "383ddbfa", part: c}
      - {length: 15, hash: "47a5c7ba"}
  - rule: 109
    words: ["268c4", "46d8a", "51370", "5a108", "70211", "77c38", "879f3", "aaec2", "b37d4", "bfd49", "c01fb",
      "de63a", "e0d93", "ea711", "ede88"]
    optional_words: ["0805f", "09d6b", "329b5", "37dd6", "4f7ff", "90ac1", "a393d", "b132f", "e948c"]
    passages:
      - {length: 18, hash: "67b82887", part: a}
      - {length: 10, hash: "202344b8"}
  - rule: 110
    words: ["0805f", "15c58", "27766", "35f32", "37dd6", "46d8a", "4e1f1", "4f7ff", "6f225", "70211", "77c38",
      "9890e", "c3d2d", "c656f", "d27bd", "de63a"]
  - rule: 111
    words: ["00fc3", "0d2db", "11fbc", "12192", "1db77", "35f32", "391c0", "3a0c2", "4cf73", "4f7ff", "5288f",
      "54816", "5a108", "6f949", "7e494", "7e4d8", "814e0", "93a15", "98c64", "9d45c", "bca29", "c430a",
      "c6b5d", "d258f", "d648a", "d9583", "d9c2b", "e948c", "ea711", "ecd55"]
    optional_words: ["05875", "09c00", "11ca8", "1acc7", "1d775", "315da", "4317f", "46d8a", "51370", "5e89d",
      "67aa2", "8623c", "8786b", "879f3", "8b52f", "92e8d", "ae9b7", "c9c84", "dd26c"]
  - rule: 112
    words: ["0805f", "1ca4a", "1db77", "23e80", "3f06e", "46819", "46a70", "46d8a", "4f114", "54816", "5e89d",
      "62d89", "64f3f", "6ac66", "70f8e", "77c38", "7808a", "78ef3", "84c02", "879f3", "8c0fb", "a393d",
      "a6929", "b7a5f", "b91aa", "c0d45", "d9583", "e6f9a", "ea711", "ff10b"]
    passages:
      - {length: 15, hash: "4a73c018", part: a}
      - {length: 7, hash: "b1289b23", part: b}
      - {length: 14, hash: "1e2ff149", part: c}
  - rule: 113
    words: ["05ae6", "17010", "1db77", "1f204", "232b3", "2f2b8", "46819", "49a38", "55316", "5e89d", "67aa2",
      "802a2", "8cb5d", "b127c", "c430a", "d648a", "e4d4f", "ea1f7", "ea711"]
  - rule: 114
    words: ["17010", "1a25a", "46d8a", "50c11", "5a2fe", "693c2", "77c38", "7a6c8", "879f3", "8c775", "b2dfc",
      "e948c", "ede88"]
    passages:
      - {length: 7, hash: "63290568", figures: ["1"], part: a}
      - {length: 8, hash: "ce262db3", part: b}
  - rule: 115
    words: ["06560", "1d40a", "1db77", "3f06e", "46d8a", "54816", "67aa2", "693c2", "76bef", "7b4b3", "7e494",
      "80406", "879f3", "8cde5", "9e8d0", "a0989", "a3137", "bd2f8", "c3787", "cf401", "d9583", "ef3e3",
      "fc561"]
  - rule: 116
    words: ["0805f", "121c3", "1db77", "23e80", "2407c", "329b5", "3b651", "46d8a", "4cdc9", "80406", "879f3",
      "90ac1", "9890e", "b0c0c", "e0d93", "e6142", "efd5e"]
  - rule: 201
    words: ["0805f", "135d9", "1db77", "20201", "3b187", "490f7", "4f31c", "7a6c8", "7a859", "82785", "9890e",
      "abdef", "ac4be", "b7a5f", "c430a", "c4592", "d0e03", "d317e", "e6f9a", "ea711", "f5299"]
    optional_words: ["232b3", "34aab", "49e22", "4adba", "5126a", "5e237", "7785c", "8d93d", "9271e", "b20f9",
      "be7bb"]
    passages:
      - {length: 2, hash: "aa700eed", part: a}
      - {length: 2, hash: "0ca1af0a"}
      - {length: 5, hash: "3bc15248", figures: ["1"], part: b}
      - {length: 11, hash: "463453bd", part: c}
      - {length: 6, hash: "fda2b8a0", figures: ["0"], part: d}
      - {length: 3, hash: "e3bf4f9f"}
      - {length: 2, hash: "7635fa21", part: e}
      - length: 1
        hash: "e7769b0f"
        note: &surname >-
          The bot goes by each player's whole name, not by surname. For another order, list the roster in it
          and say “import order listed”.
      - {length: 2, hash: "b38acd44", note: *surname}
      - {length: 2, hash: "d253b62c"}
      - {length: 2, hash: "1f985be1"}
      - {length: 1, hash: "5e237e06"}
      - {length: 1, hash: "f85e0677"}
      - {length: 2, hash: "5f2045d1"}
  - rule: 202
    words: ["09c00", "11ca8", "20201", "35f32", "46d8a", "490f7", "4f7ff", "7a6c8", "879f3", "a2b3d", "d258f",
      "f5299"]
    optional_words: ["05147", "09333", "115dc", "1e083", "232b3", "27766", "2fbd7", "32993", "34aab", "3978f",
      "41cb3", "4d9d8", "4f934", "5126a", "5a108", "5fd89", "6910a", "6e5fd", "73407", "7f96e", "851c1",
      "87df3", "8a5b2", "8b52f", "9271e", "96dda", "9890e", "9a9e6", "9aba8", "a9c59", "b7a5f", "b91aa",
      "b9454", "c430a", "c5914", "c5eee", "e3b99"]
    passages:
      - {length: 13, hash: "2cc2f568", figures: ["1", "2", "1"], part: a}
      - {length: 10, hash: "3d3bfbfb", figures: ["1", "1", "1"], part: b, option: die}
      - {length: 10, hash: "c1316178", figures: ["1", "1", "1"], part: b, option: die}
      - {length: 3, hash: "e3bf4f9f", option: post}
      - {length: 2, hash: "6119bc0f", figures: ["291"], option: post}
      - {length: 3, hash: "f67d2410"}
      - {length: 16, hash: "5ad2071d", figures: ["291"], part: b, option: post}
      - {length: 15, hash: "e7f120b6", figures: ["291"], part: b, option: post}
      - {length: 21, hash: "50c4ae05", figures: ["0", "10", "1"]}
  - rule: 203
    words: ["268c4", "46d8a", "51370", "5a108", "879f3", "aaec2", "bfd49", "c01fb", "e0d93", "ede88"]
    optional_words: ["00fc3", "0805f", "154ad", "20201", "35f32", "3d34f", "50c11", "54816", "67544", "76562",
      "7add1", "bc0f5", "c5eee"]
    passages:
      - {length: 11, hash: "4b3f3027", part: a}
      - {length: 16, hash: "f3b782bf", part: b}
      - {length: 14, hash: "6027d027", part: b}
  - rule: 204
    words: ["23e80", "2fbd7", "46a70", "46d8a", "4f7ff", "51370", "5a108", "633cb", "6910a", "879f3", "93a15",
      "aaec2", "b7a5f", "c430a", "ded63", "e82f2", "ede88"]
    passages:
      - {length: 18, hash: "1601f3a5", figures: ["10"], part: a}
  - rule: 205
    words: ["09d6b", "364a2", "37dd6", "46d8a", "50c11", "5a108", "879f3", "e07fd", "ede88"]
    passages:
      - {length: 10, hash: "ab8e7106", part: a}
  - rule: 206
    words: ["23e80", "2af5a", "46d8a", "4f7ff", "879f3", "b7a5f", "c430a", "c80d5", "ded63"]
    passages:
      - {length: 11, hash: "d13e9057", figures: ["10"], part: a}
  - rule: 207
    words: ["17010", "5a108", "6910a", "69d6a", "7a6c8", "c430a", "d648a"]
    passages:
      - {length: 7, hash: "89e006b7", figures: ["1"], part: a}
  - rule: 208
    words: ["4f114", "84c02", "9271e", "b7a5f", "c430a", "e9554"]
    optional_words: ["232b3", "34aab", "5126a"]
    passages:
      - {length: 7, hash: "3162382a", figures: ["100"], part: a, option: die}
      - {length: 6, hash: "b647bdca", figures: ["100"], part: a, option: die}
      - {length: 10, hash: "d8d46171", figures: ["200"], part: a, option: post}
      - {length: 9, hash: "49d4d39d", figures: ["200"], part: a, option: post}
      - {length: 3, hash: "e3bf4f9f", option: post}
  - rule: 209
    words: ["46d8a", "55316", "5a2fe", "67aa2", "6f949", "77c38", "8b52f", "ea711"]
    passages:
      - {length: 9, hash: "3b04c9f7", figures: ["25"], part: a}
  - rule: 210
    words: ["0805f", "1db77", "1dc15", "330a7", "46d8a", "6daba", "7ead6", "879f3", "bca29", "c430a", "c4e0a",
      "d7967", "ea711"]
    optional_words: ["232b3", "34aab", "35f32", "442f9", "5126a", "6f225", "9271e", "bd2f8"]
  - rule: 211
    words: ["074da", "11ca8", "1db77", "315da", "37dd6", "46d8a", "4cb31", "4d9d8", "4e1f1", "51370", "53116",
      "5a4fb", "77c38", "799d4", "7a6c8", "88a91", "8b52f", "8c775", "8cde5", "90ac1", "96dda", "9890e",
      "b4fca", "bc64b", "c3d2d", "d6c1d", "de63a", "f046f", "f238f", "fcc99"]
    optional_words: ["78882", "93a15", "a769d"]
    passages:
      - {length: 29, hash: "41690385", figures: ["2", "1", "2", "1"], part: a}
      - {length: 31, hash: "b644c0a8", figures: ["1"], part: b}
      - {length: 20, hash: "ff333d57", figures: ["2", "1", "1"]}
  - rule: 212
    words: ["042f1", "11fbc", "12192", "1539e", "1db77", "1f204", "20201", "315da", "391c0", "3b651", "4317f",
      "46d8a", "51370", "5a108", "67aa2", "6be34", "76bef", "7a6c8", "7c802", "7e0ae", "8a8c2", "98c64",
      "9cf2c", "a0989", "aaec2", "b2dfc", "b5f42", "bf315", "bfe8d", "c3d2d", "c430a", "cd86e", "d9583",
      "e0d93", "e362c", "ea711", "ef3e3", "f5299"]
    optional_words: ["00764", "0805f", "09c00", "09d6b", "12ad2", "1b12a", "232b3", "23e80", "28073", "2a4fb",
      "2e77e", "33f59", "35f32", "38d7d", "3b187", "3d34f", "3f5dd", "4cf73", "4ea35", "50c11", "5d1ce",
      "63078", "64b91", "64f3f", "7a859", "7d0ef", "84b8b", "8b072", "8f2a2", "91caa", "92e8d", "9890e",
      "a27d4", "a50e7", "b132f", "b7a5f", "b91aa", "bc147", "bca29", "bd2f8", "c4e0a", "c656f", "cd333",
      "ce455", "d43cc", "d648a", "d7967", "e180b", "e82f2", "fc561", "fc771"]
    passages:
      - {length: 19, hash: "c4835b35", figures: ["1"], part: a}
      - {length: 14, hash: "65203dbf"}
      - {length: 16, hash: "f94c0861"}
      - {length: 14, hash: "298091f9", part: b}
      - {length: 22, hash: "c1f2d5d6", part: c}
      - {length: 4, hash: "2d9226c7"}
      - {length: 21, hash: "9d386a52", figures: ["1"]}
      - {length: 7, hash: "399e8ef8"}
      - {length: 17, hash: "8c534956"}
      - {length: 29, hash: "f8d8eee2"}
  - rule: 213
    words: ["0805f", "11fbc", "1db77", "20201", "2eab1", "315da", "35f32", "37dd6", "46d8a", "4f114", "50c11",
      "51370", "53116", "5e89d", "76339", "7e0ae", "7f81a", "879f3", "9271e", "9890e", "98c64", "a3682",
      "a961f", "ad0d7", "b4fca", "c3d2d", "c430a", "d3fec", "d9583", "d9c2b", "e362c", "e4d4f", "ecd55",
      "ef3e3", "ff10b"]
    passages:
      - {length: 34, hash: "1ba411f3", part: a}
      - {length: 10, hash: "b8bce2d2", part: b}
  # Our own 203, which is still known once an amendment has dropped its second sentence.
  - rule: 203
    words: ["5a108", "879f3", "aaec2", "c430a", "e6f46"]
    optional_words: ["00fc3", "0805f", "154ad", "23e80", "315da", "35f32", "3d34f", "46d8a", "4cf73", "51370",
      "54816", "8e1c7", "b91aa", "c5eee", "d648a"]
    passages:
      - {length: 5, hash: "e934f117", part: a}
      - {length: 16, hash: "4b5d6592", figures: ["2"], part: b}

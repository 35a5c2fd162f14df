# How to know the classic rules as their first players worded them.
# Make `words` with `words_of` and a passage with `passage_of`, both in model/wordings.py.

wordings:
  - rule: 100
    words: ["232b3", "35f32", "5a9b9", "5e237", "6b3be", "a3ee6", "c4e0a", "cde5d", "cea89", "efd3e"]
  - rule: 101
    words: ["3b187", "46d8a", "c430a", "e69df", "e948c"]
  - rule: 102
    words: ["1ca4a", "1db77", "3cbcd", "3f06e", "46d8a", "54816", "5b1e7", "70211", "70f8e", "77c38", "879f3",
      "b37d4", "d59a2", "de63a"]
  - rule: 103
    words: ["3b187", "46d8a", "7e4d8", "879f3", "a3682", "d258f", "e948c"]
  - rule: 104
    words: ["0c512", "46d8a", "51370", "5a108", "879f3", "96dda", "e0d93", "ede88", "fd3b2"]
  - rule: 105
    words: ["074da", "09032", "0e866", "11355", "1db77", "1f042", "20201", "35644", "3b187", "414f9", "43b9f",
      "46d8a", "4cf73", "4e7b1", "4f7ff", "5288f", "5a108", "5f375", "6be34", "73407", "77c38", "7e4d8",
      "879f3", "9890e", "a2b3d", "aa259", "aaecd", "b91ec", "c368e", "c430a", "d258f", "d27ee", "de63a",
      "f4070", "fda8c"]
  - rule: 106
    words: ["06b9d", "10044", "11355", "1b12a", "1db77", "2fbd7", "391c0", "3cbcd", "3f06e", "46d8a", "49e22",
      "4d9d8", "4f7ff", "51370", "54816", "58028", "64f3f", "67aa2", "71bee", "77c38", "879f3", "8cdc1",
      "96dda", "b2dfc", "b36b8", "bca29", "d0e03", "de63a", "e3b99", "ea711", "efda7", "f5299", "fb286",
      "fbc03"]
  - rule: 107
    words: ["06495", "11355", "14fc4", "1ca4a", "1db77", "20201", "2eb55", "33f59", "3b187", "3cbcd", "3f06e",
      "40458", "54816", "879f3", "8f3f6", "a393d", "b7a5f", "be24c", "c430a", "d6e3f", "e9a76", "ef0ae",
      "f5299"]
  - rule: 108
    words: ["0805f", "0d4f0", "0fb9c", "1239b", "12b8b", "161b3", "1d8f9", "26cec", "35f32", "391c0", "3b187",
      "46d8a", "4f7ff", "51370", "53116", "5a108", "5a2fe", "613bd", "633cb", "6f949", "8135d", "89444",
      "8a8a2", "a3682", "bf315", "c430a", "c6b5d", "d4b6f", "d671c", "ded63", "e102a", "ea711"]
  - rule: 109
    words: ["0805f", "46a70", "46d8a", "6ac66", "77c38", "7808a", "78ef3", "84c02", "879f3", "9581d", "96dda",
      "a393d", "a854f", "b7a5f", "b91aa", "ea711", "f6f79", "fc561", "fcdce", "fdca8"]
    passages:
      - {length: 24, hash: "5b03ee00", part: all}
  - rule: 110
    words: ["232b3", "46d8a", "49a38", "51370", "64f3f", "6f949", "8ec0f", "a854f", "aea85", "c430a", "d7d17",
      "da83a", "e82f2", "e948c", "ea1f7", "ea711", "f6f79"]
  - rule: 111
    words: ["2d07e", "46d8a", "67aa2", "6be34", "82eb3", "ea711", "ede88"]
    passages:
      - {length: 8, hash: "58d7a3b8", part: all}
  - rule: 112
    words: ["11ca8", "37dd6", "3b187", "46d8a", "49d72", "53116", "567a7", "77c38", "78089", "7a6c8", "9bf5d",
      "9d45c", "b1d9e", "bc64b", "c3d2d", "cce45", "de63a", "f238f", "f8f9e"]
  - rule: 113
    words: ["0805f", "0a06e", "11355", "46d8a", "4cf73", "5f375", "8135d", "879f3", "8c1fe", "c430a", "d258f",
      "d27ee", "d3059", "d671c", "da34e", "f5299"]
  - rule: 200
    words: ["11355", "33f59", "9d720"]
    passages:
      - {length: 3, hash: "96c22c3f", part: all}
  - rule: 201
    words: ["0805f", "135d9", "1db77", "20201", "3b187", "490f7", "4f31c", "7a6c8", "7a859", "82785", "9890e",
      "abdef", "ac4be", "b7a5f", "c430a", "c4592", "d0e03", "d317e", "e6f9a", "ea711", "f5299"]
    passages:
      - {length: 26, hash: "2f833e30", figures: ["1", "0"], part: all}
  - rule: 202
    words: ["09c00", "11ca8", "1d775", "20201", "35f32", "46d8a", "490f7", "4f7ff", "7a6c8", "879f3", "87df3",
      "96dda", "98bb2", "98dd4", "9a9e6", "b7a5f", "c22fe", "d0952", "d258f", "d27ee", "f5299"]
    passages:
      - {length: 22, hash: "a06ebf88", figures: ["2", "1", "1d6"], part: all}
  - rule: 203
    words: ["0e866", "1e202", "290b2", "2eb53", "33f59", "35f32", "508ed", "59413", "5e237", "6ed6d", "7215b",
      "729f5", "79476", "8deb8", "98bb2", "9a9e6", "a10ee", "a854f", "b49c6", "b5f62", "d11c0", "d671c",
      "da618", "e134d", "e6142", "fbd34"]
  - rule: 204
    words: ["268c4", "2fbd7", "3d34f", "46d8a", "51370", "55316", "5a108", "8b52f", "ede88"]
    passages:
      - {length: 10, hash: "7e86bd00", figures: ["50"], part: all}
  - rule: 205
    words: ["09d6b", "1f042", "364a2", "37dd6", "46d8a", "879f3", "880e0", "98c64"]
    passages:
      - {length: 8, hash: "f294d84c", part: all}
  - rule: 206
    words: ["5a108", "6910a", "69d6a", "7a6c8", "c430a", "d648a"]
    passages:
      - {length: 6, hash: "ee61f5b5", figures: ["1"], part: all}
  - rule: 207
    words: ["51370", "84c02", "b0ca3", "b7a5f", "c430a", "e9554"]
    passages:
      - {length: 7, hash: "3c00ec4d", figures: ["100"], part: all}
  - rule: 208
    words: ["0805f", "46d8a", "55316", "5a2fe", "64f3f", "6f949", "77c38", "8b52f", "ea711"]
    passages:
      - {length: 10, hash: "27fd0f3a", figures: ["20"], part: all}
  - rule: 209
    words: ["09032", "11fbc", "1539e", "1db77", "20201", "33f59", "46d8a", "51370", "5a2fe", "7c802", "c3d2d",
      "c430a", "e362c", "ecd55", "ef3e3"]
    passages:
      - {length: 16, hash: "16d22e48", part: all}
  - rule: 210
    words: ["11fbc", "1db77", "20201", "2eab1", "315da", "35f32", "37dd6", "46d8a", "4f114", "50c11", "51370",
      "53116", "5e89d", "76339", "7f81a", "879f3", "9271e", "9890e", "98c64", "a3682", "a961f", "ad0d7",
      "b4fca", "c3d2d", "c430a", "d3fec", "d9583", "d9c2b", "ded63", "e362c", "e4d4f", "ecd55", "ef3e3"]
    passages:
      - {length: 43, hash: "c6270639", part: all}
  - rule: 211
    words: ["0e866", "20201", "232b3", "2eb53", "33f59", "4e5b7", "51370", "53116", "5a108", "67aa2", "6910a",
      "96dda", "98dd4", "9a9e6", "a10ee", "a96da", "b6bb4", "c430a", "d9583", "f4070", "fd3b2"]
    passages:
      - {length: 27, hash: "e7bd876b", figures: ["1d6"], part: all}
  - rule: 212
    words: ["06495", "0805f", "09c00", "0d4f0", "20201", "2861d", "2a028", "2c06e", "2fbd7", "35f32", "364a2",
      "37dd6", "391c0", "3ad21", "3f380", "4317f", "46869", "46d8a", "49fd6", "4f7ff", "51370", "52fa6",
      "5a108", "64f3f", "659df", "662a7", "67aa2", "6be34", "6f949", "741d5", "79476", "7a6c8", "80406",
      "879f3", "8910c", "99897", "9d546", "a3ee6", "aaec2", "ac634", "af91a", "b37d4", "b7a5f", "b91aa",
      "bd62f", "bf315", "bfe8d", "c3787", "c430a", "cbbf9", "d3059", "d317e", "d9583", "ded63", "df0a3",
      "e1dbf", "e5b1f", "e948c", "ea711"]
    passages:
      - {length: 116, hash: "fa9998f7", figures: ["211", "1"], part: all}
  - rule: 213
    words: ["0805f", "10f5c", "1f042", "20201", "27766", "32993", "33f59", "35f32", "3a7ed", "3b97a", "4394e",
      "4e5b7", "4f7ff", "56b8f", "5a108", "64f3f", "666b7", "6f225", "6f949", "70211", "76e44", "7a6c8",
      "879f3", "89444", "8ace0", "8cb5d", "950a0", "96dda", "98bb2", "9aba8", "9e385", "9f795", "a96da",
      "ae9b7", "b1bdd", "b1c2f", "b6689", "b7a5f", "b91aa", "bca29", "bd62f", "bf315", "c430a", "c5914",
      "cbbf9", "e9554", "ea711", "fd1a7"]
    passages:
      - {length: 82, hash: "8e18025b", figures: ["10", "10", "0", "10", "1"], part: all}
  - rule: 214
    words: ["014c8", "037b4", "06495", "09032", "09c00", "0d313", "0d643", "0e73b", "1d8f9", "1db77", "20201",
      "23e80", "25cbf", "2861d", "2eb53", "315da", "32993", "33f59", "35f32", "37dd6", "3a7ed", "3bae0",
      "3ef62", "3f06e", "3f380", "4222f", "46d8a", "4a52c", "4e1f1", "4f7ff", "509db", "51370", "52c4b",
      "55316", "5647a", "56b8f", "5a108", "5a8a6", "633cb", "662a7", "6f0a5", "6f949", "74dd3", "76788",
      "8a5b2", "90ac1", "9271e", "96dda", "9890e", "a393d", "a854f", "aaecd", "abdef", "ac4be", "ae9b7",
      "b4fca", "b7a5f", "bc0f5", "be24c", "c0d45", "c22fe", "c3d2d", "c430a", "c4e0a", "c5914", "c8be4",
      "cbbf9", "cc69a", "d0952", "d1256", "d860b", "d8932", "d9544", "d9583", "db414", "f0da7", "f9c42"]
    passages:
      - {length: 130, hash: "7982ee6a", figures: ["201", "212", "0", "202", "6", "100", "25", "0"], part: all}
  - rule: 215
    words: ["05003", "0d313", "20201", "5816d", "5a108", "5a2fe", "633cb", "67aa2", "7a7c5", "7f96e", "96dda",
      "a017e", "b132f", "b7a5f", "bc147", "c22fe", "c430a", "e0d93", "ea711", "ecd22"]
    passages:
      - {length: 30, hash: "d39f9b0d", figures: ["5", "1", "1", "1"], part: all}
  - rule: 216
    words: ["065ff", "09333", "0ae89", "1db77", "20201", "225c9", "232b3", "23e80", "2af5a", "2eb53", "3f380",
      "51370", "633cb", "67aa2", "76562", "9271e", "9356e", "98dd4", "a9c59", "abdef", "ac880", "afecf",
      "b7a5f", "b9ed9", "c0d45", "c430a", "d0952", "e624e", "e69df", "e9ff9", "ea711", "f4488", "fd142",
      "fe54e", "fe5cd"]
    passages:
      - {length: 99, hash: "8c8664b1", figures: ["2d6", "1d6", "1", "4", "5", "6", "1d6", "1", "4", "5", "6",
        "20", "0", "30"], part: all}

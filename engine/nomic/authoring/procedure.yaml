# A setting's prose follows the starting rule's sentence, so that an amendment can replace just that sentence.

- name: majority
  group: Voting
  title: Change the majority
  blanks:
    share:
      ask: A change needs
      kind: choice
      default: 2/3
      options:
        majority: {words: more than half of the vote}
        60%: {words: at least 60% of the vote, value: at least 60%}
        2/3: {words: at least two thirds of the vote, value: at least 2/3}
        3/4: {words: at least three quarters of the vote, value: at least 3/4}
        unanimous: {words: the whole vote}
  prose: A rule change needs <share>.
  mechanics:
    settings: {threshold: <share>}

- name: heads
  group: Voting
  title: Count heads, or votes
  blanks:
    count:
      ask: Each ballot counts
      kind: choice
      default: heads
      options: {heads: {words: as one}, weight: {words: for the votes put into it}}
  prose: Each ballot counts <count>.
  mechanics:
    settings: {count_by: <count>}

- name: ballots
  group: Voting
  title: Let ballots change
  blanks:
    changes: {ask: How many times, default: 1, most: 100}
  prose: While a vote is open, each player may change their ballot <changes:times> at most.
  mechanics:
    settings: {ballot_changes: <changes>}

- name: secret
  group: Voting
  title: Make ballots secret
  prose: Ballots stay secret until the vote closes.
  mechanics:
    settings: {secret_ballots: true}

- name: rule-cap
  group: Voting
  title: Make room for more rules
  blanks:
    rules: {ask: The most mutable rules, default: 30, most: 10000}
  prose: There may never be more than <rules> mutable rules.
  mechanics:
    settings: {rule_cap: <rules>}

- name: deadline
  group: Keeping play moving
  title: Add a deadline for turns
  blanks:
    time: {ask: Time for a turn, kind: time, default: 2 days}
    then:
      ask: A turn that takes longer
      kind: choice
      default: skip
      options:
        skip: {words: ends with no roll}
        away: {words: "ends with no roll, and its player is marked away"}
  prose: >-
    A turn must be finished within <time>. A turn that takes longer <then>. Its draft is withdrawn, or its open
    vote is closed.
  mechanics:
    settings: {turn_deadline: <time>, turn_expiry: <then>}

- name: vote-deadline
  group: Keeping play moving
  title: Add a deadline for votes
  blanks:
    time: {ask: Time for a vote, kind: time, default: 24 hours}
    then:
      ask: If someone has not voted by then
      kind: choice
      default: count
      options: {count: {words: the ballots cast so far are counted}, reject: {words: the proposal fails}}
  prose: A vote closes after <time> at the latest. If someone has not voted by then, <then>.
  mechanics:
    settings: {max_vote_time: <time>, vote_expiry: <then>}

- name: absence
  group: Keeping play moving
  title: Pass over absent players
  blanks:
    time: {ask: How long the game waits, kind: time, default: 36 hours}
  prose: >-
    A player who keeps the game waiting for <time> is marked away. Anyone who is away comes back by making a move.
  mechanics:
    triggers:
      - {when: player_late, time: <time>, status: away}
      - {when: player_acted, if: player.status == 'away', status: active}

- name: declaration
  group: Keeping play moving
  title: Skip the Admin's declaration
  blanks:
    when:
      ask: An adopted change takes effect
      kind: choice
      default: automatic
      options: {automatic: {words: at once}, admin: {words: when the Admin declares that it does}}
  prose: An adopted change takes effect <when>.
  mechanics:
    settings: {declaration: <when>}

- name: points-dice
  group: Dice
  title: Change the points roll
  blanks:
    dice: {ask: The dice, kind: dice, default: 2d6}
  prose: The player rolls <dice> and scores that many points.
  mechanics:
    settings: {points_dice: <dice>}

- name: vote-dice
  group: Dice
  title: Change the vote dice
  blanks:
    dice: {ask: The dice, kind: dice, default: 2d6}
  prose: Each turn, every player rolls for the number of votes they have, using <dice>.
  mechanics:
    settings: {vote_pool: <dice>}

- name: bot-dice
  group: Dice
  title: Use the bot's verifiable dice
  rewrites: 203
  prose: >-
    Dice are rolled by the bot, which gives every roll a receipt that any player can verify. Set your name with
    /nick yourName, and roll with #xdy #comment.
  mechanics:
    settings: {dice_room: none}

- name: beacon-dice
  group: Dice
  title: Use dice that nobody can foresee
  rewrites: 203
  prose: >-
    The game's dice are drawn from drand, a public beacon of signed random numbers, using a round that is not yet
    published when the move is made. Set your name with /nick yourName, and roll with #xdy #comment.
  mechanics:
    settings: {dice_room: drand.love}

- name: dice-room
  group: Dice
  title: Roll in a rolz.org room
  rewrites: 203
  blanks:
    room: {ask: The room's name, kind: text}
  prose: >-
    Dice are rolled in the rolz.org room “<room>”, where the bot reads them. Set your name with /nick yourName, and
    roll with #xdy #comment.
  mechanics:
    settings: {dice_room: <room>}

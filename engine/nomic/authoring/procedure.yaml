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

- name: proposers
  group: Procedure
  title: Change who may propose
  supersedes: [proposers, open_proposals]
  blanks:
    who:
      ask: Proposals come from
      kind: choice
      default: anyone
      options: {anyone: {words: "any player, at any time"}, current: {words: the player who has the turn}}
    number: {ask: The most that each player can have open, default: 1, most: 60}
  prose: Proposals come from <who>. A player may have at most <number> open at once.
  mechanics:
    settings: {proposers: <who>, open_proposals: <number> each}

- name: open-proposals
  group: Procedure
  title: Change how many can be open
  blanks:
    number: {ask: The most proposals open at once, default: 2, most: 60}
    counted:
      ask: That is
      kind: choice
      default: each
      options: {each: {words: for each player}, all: {words: for the whole game, value: in all}}
  prose: The most proposals that may be open at once is <number> <counted>.
  mechanics:
    settings: {open_proposals: <number> <counted>}

- name: order
  group: Procedure
  title: Change the order of votes
  blanks:
    order:
      ask: An open vote closes
      kind: choice
      default: oldest_first
      options:
        oldest_first: {words: only after every older one}
        highest: {words: only if its proposer has the most points of any, value: player.points}
        own_turn: {words: only on its proposer's turn}
        any: {words: "when it is ready, whatever else is open"}
  prose: An open vote closes <order>.
  mechanics:
    settings: {resolve_order: <order>}

- name: no-turns
  group: Procedure
  title: Do away with turns
  supersedes: [turns, round_time, proposers, open_proposals]
  blanks:
    time: {ask: A round lasts, kind: time, default: 1 week}
    number: {ask: The most proposals that each player can have open, default: 2, most: 60}
  prose: There are no turns, and a round lasts <time>. A player may have at most <number> open proposals.
  mechanics:
    settings: {turns: false, round_time: <time>, open_proposals: <number> each}

- name: turns
  group: Procedure
  title: Take turns again
  supersedes: [turns, round_time, proposers, open_proposals]
  prose: Players take turns. In theirs, a player makes one proposal, and nobody else makes any.
  mechanics:
    settings: {turns: true, proposers: current, open_proposals: 1 in all}

- name: debate
  group: Procedure
  title: Require a debate
  blanks:
    time: {ask: The least time before a vote, kind: time, default: 24 hours}
  prose: A proposal must be open to debate for <time> before its vote opens.
  mechanics:
    settings: {debate_time: <time>}

- name: parts
  group: Procedure
  title: Allow several changes at once
  blanks:
    changes: {ask: The most changes in one proposal, default: 5, most: 20}
  prose: The most changes that one proposal may hold is <changes>. They take effect in order, all or none.
  mechanics:
    settings: {proposal_parts: <changes>}

- name: newcomers
  group: Procedure
  title: Change who may join
  supersedes: [newcomers]
  blanks:
    how:
      ask: A newcomer may join
      kind: choice
      default: majority
      options:
        majority: {words: if more than half agree}
        unanimous: {words: if nobody objects}
        anyone: {words: just by asking}
  prose: A newcomer may join <how>.
  mechanics:
    settings: {newcomers: <how>}

- name: overrule
  group: Procedure
  title: Let the Judge be overruled
  blanks:
    share:
      ask: It takes
      kind: choice
      default: unanimous
      options:
        unanimous: {words: all}
        2/3: {words: at least two thirds, value: at least 2/3}
        majority: {words: more than half}
  prose: The Judge may be overruled by <share> of the other players, and another then judges.
  mechanics:
    settings: {overrule: <share>}

# As economy.yaml. <blank:one> is a noun with its article, and <blank:many> its plural.

- name: items
  group: World
  title: Add items to craft and give
  blanks:
    kind: {ask: What one is called, kind: noun, default: tool}
    price: {ask: Crafting one costs, default: 5}
    currency: &currency {ask: Paid in, kind: counter, default: points}
    income: {ask: Points that each earns its owner in a round, default: 1, least: 0}
  prose: >-
    A player may pay <price:currency> to craft <kind:one> and name it, and may give any of their <kind:many> to
    another player. At the end of each round, an active player gains <income:points> for each that they own.
  mechanics:
    things: {<kind>: {}}
    actions:
      craft_<kind>:
        inputs: {title: text}
        cost: {<currency>: <price>}
        do:
          - create: {<kind>: {name: "{title}", owner: player}}
      give_<kind>:
        target: true
        inputs: {which: {<kind>: which.owner == player}}
        do:
          - set: {which.owner: target}
    triggers: &income
      - when: round_ended
        for: true
        add: {points: "<income> * count(player.<kind:many>)"}

- name: guilds
  group: World
  title: Add guilds
  blanks:
    kind: {ask: What one is called, kind: noun, default: guild}
    price: {ask: Founding one costs, default: 5}
    currency: *currency
    prize: {ask: Points for each member when a fellow member's proposal is adopted, default: 2}
  prose: >-
    A player who is in no <kind> may pay <price:currency> to found one, or may join one if its founder agrees. A
    member may leave at any time. When a member's proposal is adopted, each other active member gains <prize:points>.
  mechanics:
    things: {<kind>: {}}
    links: {<kind>: <kind>}
    actions:
      found_<kind>:
        inputs: {title: text}
        if: player.<kind> == none
        cost: {<currency>: <price>}
        do:
          - create: {<kind>: {name: "{title}", owner: player}}
          - set: {<kind>: created}
      join_<kind>:
        inputs: {which: <kind>}
        if: player.<kind> == none
        approval: which.owner
        do:
          - set: {<kind>: which}
      leave_<kind>:
        if: player.<kind> != none
        do:
          - reset: <kind>
    triggers:
      - when: proposal_resolved
        if: proposal.adopted && actor.<kind> != none
        for: player != actor && player.<kind> == actor.<kind>
        add: {points: <prize>}

- name: land
  group: World
  title: Add a map to buy
  blanks:
    kind: {ask: What one piece of it is called, kind: noun, default: square}
    size:
      ask: Its size
      kind: choice
      default: 6x6
      options: {4x4: {words: 4 by 4}, 6x6: {words: 6 by 6}, 8x8: {words: 8 by 8}}
    price: {ask: One piece costs, default: 5}
    currency: *currency
    income: {ask: Points that each earns its owner in a round, default: 1, least: 0}
  prose: >-
    There is a map of <size> <kind:many>. A player may buy an unowned <kind> for <price:currency>, if it is their
    first or shares a side with one of theirs. At the end of each round, an active player gains <income:points> for
    each that they own.
  mechanics:
    things: {<kind>: {grid: <size>}}
    actions:
      buy_<kind>:
        inputs: {which: {<kind>: which.owner == none}}
        if: count(player.<kind:many>) == 0 || which.neighbours.exists(n, n.owner == player)
        cost: {<currency>: <price>}
        do:
          - set: {which.owner: player}
    triggers: *income

- name: office
  group: World
  title: Add an office
  blanks:
    office: {ask: Its name, kind: noun, default: mayor}
    who:
      ask: Who gets it
      kind: choice
      default: author
      options:
        author:
          words: A player whose proposal is adopted
          value: {when: proposal_resolved, if: proposal.adopted}
        lot:
          words: At the start of each round, an active player picked at random
          value: {when: round_started, random: true}
        trailing:
          words: At the start of each round, the active player with the fewest points (by lot, if several)
          value: {when: round_started, random: "player.points == least(players.map(p, p.points))"}
    salary: {ask: Its pay for a round, default: 3}
    currency: *currency
  prose: >-
    <who> becomes the <office>, and may hand the office to another player. At the end of each round the <office>,
    if active, gains <salary:currency>.
  mechanics:
    links: {game.<office>: player}
    actions:
      appoint_<office>:
        who: game.<office>
        target: true
        do:
          - set: {game.<office>: target}
    triggers:
      - with: <who>
        set: {game.<office>: player}
      - when: round_ended
        for: player == game.<office>
        add: {<currency>: <salary>}

- name: deck
  group: World
  title: Add a deck of cards
  blanks:
    kind: {ask: What one is called, kind: noun, default: card}
    aces: {ask: How many Aces, default: 4, most: 100}
    prize: {ask: An Ace is worth, default: 10}
    jacks: {ask: How many Jacks, default: 12, most: 100}
    consolation: {ask: A Jack is worth, default: 1, least: 0}
    currency: *currency
  prose: >-
    There is a deck of <kind:many>: <aces:Aces> worth <prize:currency>, and <jacks:Jacks> worth
    <consolation:currency>. Once on their own turn, a player may draw one, which only they see. They may play it at
    any time to gain its worth, and it then leaves the game.
  mechanics:
    things:
      <kind>:
        start: {Ace: {count: <aces>, worth: <prize>}, Jack: {count: <jacks>, worth: <consolation>}}
    counters: {<kind>.worth: 0}
    secret: [<kind>.name, <kind>.worth]
    actions:
      draw_<kind>:
        who: current
        limit: 1 per turn
        if: <kind:many>.exists(c, c.owner == none)
        do:
          - random: <kind>.owner == none
            among: <kind:many>
            set: {<kind>.owner: player}
      play_<kind>:
        inputs: {which: {<kind>: which.owner == player}}
        do:
          - announce: "{player.name} plays {which.name}."
            add: {<currency>: which.worth}
          - destroy: which

- name: sealed-auction
  group: World
  title: Hold sealed auctions
  blanks:
    kind: {ask: What is sold, kind: noun, default: relic}
    currency: *currency
    income: {ask: Points that each earns its owner in a round, default: 2, least: 0}
  prose: >-
    In each round <kind:one> is for sale, and each player may make a sealed bid in <currency>. When the round ends,
    the highest bidder who can still pay buys it, and the earlier bid wins a tie. An active player then gains
    <income:points> for each that they own.
  mechanics:
    things: {<kind>: {}}
    counters: {game.<kind>_for_sale: 1}
    quiet: [game.<kind>_for_sale]
    actions:
      bid_for_<kind>:
        sealed: <kind>_bids
        priority: amount
        limit: 1 per round
        amount: {max: player.<currency>}
        if: game.<kind>_for_sale > 0
        cost: {<currency>: amount}
        do:
          - set: {game.<kind>_for_sale: 0}
            create: {<kind>: {owner: player}}
    triggers:
      - when: round_ended
        do:
          - resolve: <kind>_bids
          - reset: game.<kind>_for_sale
          - for: true
            add: {points: "<income> * count(player.<kind:many>)"}

- name: discount
  group: World
  title: Change an action's price
  blanks:
    action: {ask: The action, kind: priced_action}
    percent: {ask: "Its new price, in percent of the usual one", default: 50, least: 0, most: 1000}
    who:
      ask: For whom
      kind: choice
      default: anyone
      options:
        anyone: {words: any player, value: {}}
        trailing: &trailing
          words: a player with the fewest points
          value: {if: "player.points == least(players.map(p, p.points))"}
        leading: &leading
          words: a player with the most points
          value: {if: "player.points == most(players.map(p, p.points))"}
        others: &others {words: a player whose turn it is not, value: {if: player != current}}
  prose: For <who>, “<action>” costs <percent>% of its usual price, rounded up.
  mechanics:
    modifies:
      - action: <action>
        with: <who>
        cost: {percent: <percent>}

- name: ban
  group: World
  title: Forbid an action
  blanks:
    action: {ask: The action, kind: action}
    who:
      ask: To whom
      kind: choice
      default: leading
      options: {leading: *leading, trailing: *trailing, others: *others}
    reason: {ask: What they are told, kind: text, longest: 200, default: Give the others a chance}
  prose: "<who> may not use “<action>”, and is told: “<reason>”"
  mechanics:
    modifies:
      - action: <action>
        with: <who>
        forbid: <reason>
